"""Storing a finished chart, and the code with which its maker takes it home."""

from inkbeat.chart.formats.stored import set_to_json
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.qr_code import QrCode
from inkbeat.screens.stage import Stage
from inkbeat.screens.theme import BODY


def store_chart(store: Store, song: Song, chart: Chart) -> Work:
    """Each call adds a work. Discard its draft afterwards, not before."""
    preview_ms = song.preview.start_ms
    chart_set = ChartSet(song.title, song.artist, (chart,), song.audio.name, preview_ms)
    data = set_to_json(chart_set).encode()
    return store.works.add("chart", data, title=song.title, song_id=song.id)


class TakeHome:
    """False, and blank, where the venue has no take-home address."""

    def __init__(self, stage: Stage, work: Work | None) -> None:
        self.stage = stage
        self.url = stage.upkeep.take_home_url(work) if work else None
        self.code = QrCode(self.url) if self.url else None

    def __bool__(self) -> bool:
        return self.code is not None

    def draw(self, painter: Painter, box: Box, alpha: float = 1.0) -> None:
        """Paint the code in a square of at least 200, and its caption in the 56 below that."""
        if self.code:
            self.code.draw(painter, box, alpha)
            label, colour = self.stage.words("stage.take_home"), self.stage.theme.muted
            painter.text(label, box.centre[0], box.bottom + 34, BODY, colour, alpha)
