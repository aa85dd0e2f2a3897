"""Storing a finished chart as a work."""

from inkbeat.chart.formats.stored import set_to_json
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work


def store_chart(store: Store, song: Song, chart: Chart) -> Work:
    """Add a work on every call. Discard its draft afterwards, not before."""
    preview_ms = song.preview.start_ms
    chart_set = ChartSet(song.title, song.artist, (chart,), song.audio.name, preview_ms)
    data = set_to_json(chart_set).encode()
    return store.works.add("chart", data, title=song.title, song_id=song.id)
