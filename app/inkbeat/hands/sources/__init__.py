"""Sources of sensor frames: Ultraleap's bindings, the WebSocket service or a recording."""

from pathlib import Path

from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources.bindings import BindingsConnection
from inkbeat.hands.sources.live import LiveSource, SensorConnection
from inkbeat.hands.sources.recording import RecordingSource, read_recording
from inkbeat.hands.sources.source import DisabledSource, HandSource, SensorStatus
from inkbeat.hands.sources.websocket import WebSocketConnection

__all__ = ["HandSource", "SensorStatus", "open_source"]


def open_source(settings: HandsSettings, replay: Path | None = None) -> HandSource:
    """Start the configured source, or loop a recording. Raises `InputError` for a bad one."""
    if replay is not None:
        return RecordingSource(read_recording(replay), detail=f"replaying {replay.name}")
    connections: list[SensorConnection] = []
    if settings.source in ("auto", "leap"):
        connections.append(BindingsConnection(settings))
    if settings.source in ("auto", "websocket"):
        connections.append(WebSocketConnection(settings))
    return LiveSource(connections) if connections else DisabledSource()
