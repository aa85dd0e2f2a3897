"""The Leap WebSocket service: the legacy one, or Ultraleap's bridge for Gemini and later."""

from collections.abc import Generator

from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources.live import POLL_S, SensorReading
from inkbeat.hands.sources.messages import parse_message
from inkbeat.hands.sources.source import SensorStatus

OPEN_TIMEOUT_S = 2.0


class WebSocketConnection:
    """A `SensorConnection` to `hands.websocket_url`."""

    name = "the WebSocket service"

    def __init__(self, settings: HandsSettings) -> None:
        self._url = settings.websocket_url
        # The bridge compares commands byte for byte and overflows above 31 bytes, so these have
        # no spaces and go one at a time.
        self._commands = ['{"background":true}', '{"focused":true}']
        if settings.mounting == "screentop":
            self._commands.append('{"optimizeScreentop":true}')

    def events(self) -> Generator[SensorReading | SensorStatus | None, None, None]:
        from websockets.sync.client import connect

        with connect(
            self._url,
            proxy=None,  # A venue's web proxy cannot reach this machine's own service.
            compression=None,
            ping_interval=None,
            open_timeout=OPEN_TIMEOUT_S,
            close_timeout=POLL_S,
        ) as socket:
            for command in self._commands:
                socket.send(command)
            yield SensorStatus.STREAMING
            while True:
                try:
                    event = parse_message(socket.recv(POLL_S, decode=False))
                except (TimeoutError, ValueError):
                    event = None
                yield event
