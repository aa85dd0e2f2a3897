"""Where frames come from: Ultraleap's bindings, the WebSocket service or a recording."""

from pathlib import Path

from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.sources.bindings import BindingsLink
from inkbeat.hands.sources.live import Link, LiveSource
from inkbeat.hands.sources.recording import Playback, read_recording
from inkbeat.hands.sources.source import NoSource, SensorStatus, Source
from inkbeat.hands.sources.websocket import WebSocketLink

__all__ = ["SensorStatus", "Source", "open_source"]


def open_source(settings: HandsSettings, replay: Path | None = None) -> Source:
    """Start the configured source, or loop a recording. Raises `InputError` for a bad one."""
    if replay is not None:
        return Playback(read_recording(replay), detail=f"replaying {replay.name}")
    links: list[Link] = []
    if settings.source in ("auto", "leap"):
        links.append(BindingsLink(settings))
    if settings.source in ("auto", "websocket"):
        links.append(WebSocketLink(settings))
    return LiveSource(links) if links else NoSource()
