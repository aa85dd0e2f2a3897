"""Settings of the sensor."""


from inkbeat.section import Section


class HandsSettings(Section):
    """The Leap Motion sensor."""

    websocket_url: str = "ws://127.0.0.1:6437/v6.json"
    """Where the Leap WebSocket service listens."""
