"""Listing this machine's sound outputs, and choosing one by name."""

from contextlib import closing
from typing import Any, NamedTuple

SERVER_DEVICE = "pulse"
"""The ALSA device that leads to a sound server: PulseAudio, or PipeWire in its place."""


class SoundOutput(NamedTuple):
    """A sink of the sound server, or a sound card."""

    name: str
    is_default: bool
    device: str
    """The PortAudio device that leads to it."""
    sink: str | None = None
    """The sound server's name for it."""
    sink_index: int | None = None
    """A sink that left and came back has a new index."""


def list_outputs() -> list[SoundOutput]:
    """Return the sound server's outputs or, if it has none, the sound cards. This may wait."""
    with closing(SoundServer()) as server:
        return server.outputs() or card_outputs()


def choose_output(outputs: list[SoundOutput], wanted: str) -> SoundOutput | None:
    """Return the output whose name is or contains `wanted`; if that is empty, the default."""
    wanted = wanted.strip().casefold()
    matches = [each for each in outputs if wanted in f"{each.name}\n{each.sink or ''}".casefold()]

    def rank(output: SoundOutput) -> tuple[bool, bool]:
        return wanted in (output.name.casefold(), output.sink), output.is_default

    return max(matches, key=rank, default=None)


class SoundServer:
    """A connection to the sound server that is made when needed, and again after it is lost."""

    def __init__(self) -> None:
        self._connection: Any = None

    def outputs(self) -> list[SoundOutput]:
        try:
            import pulsectl
        except OSError:  # libpulse is not installed, so there is no server to ask.
            return []
        try:
            if self._connection is None:
                self._connection = pulsectl.Pulse("inkbeat", connect=False)
                self._connection.connect(autospawn=False)
            default = self._connection.server_info().default_sink_name
            sinks = self._connection.sink_list()
        except (pulsectl.PulseError, pulsectl.PulseDisconnected):
            self.close()
            return []
        return [
            SoundOutput(
                sink.description, sink.name == default, SERVER_DEVICE, sink.name, sink.index
            )
            for sink in sinks
            if sink.name != "auto_null"  # The dummy that a server makes when it has no output.
        ]

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def card_outputs() -> list[SoundOutput]:
    try:
        import sounddevice
    except OSError:  # PortAudio is not installed.
        return []
    return [
        SoundOutput(
            device["name"], device["index"] == sounddevice.default.device[1], device["name"]
        )
        for device in sounddevice.query_devices()
        if device["max_output_channels"] >= 2 and device["name"] != SERVER_DEVICE
    ]
