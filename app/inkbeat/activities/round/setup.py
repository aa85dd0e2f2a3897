"""What one chart scene hands to the next."""

from dataclasses import dataclass

from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Work


@dataclass(frozen=True)
class RoundSetup:
    """A stretch of a chart, to be played."""

    song: Song
    chart: Chart
    span: Span
    work: Work | None = None
    """The stored copy of a chart that the visitor made, which they can take home."""
    back_to: str | None = None
    """A scene that is reopened with `resumed=True` afterwards, instead of the results."""
    board: str | None = None
    """The list of the day's best scores that it is played for. Visitors' own charts have none."""
