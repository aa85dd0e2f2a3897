"""Choosing one of a song's charts."""

from inkbeat.activities.chart_visit import ChartVisit
from inkbeat.activities.round.setup import RoundSetup, library_setup
from inkbeat.activities.visit import VisitState
from inkbeat.chart.levels import Level
from inkbeat.chart.settings import PlaySettings
from inkbeat.kiosk.library import Song

LEVELS = tuple(Level)


class ChartChoice:
    """A song's charts, one for each level and then any extra ones, and which is selected."""

    def __init__(self, song: Song, visit: VisitState) -> None:
        """Start at the visitor's last level. Raises `OSError` or `InputError` if it is gone."""
        self.song, self.charts = song, song.charts()
        self._visit = visit.state(ChartVisit)
        self.index = LEVELS.index(self._visit.level)

    @property
    def extra_count(self) -> int:
        return len(self.charts) - len(LEVELS)

    def select(self, index: int) -> None:
        self.index, self._visit.level = index, self.charts[index].level

    def next_extra(self) -> int:
        """Return the index of the next extra chart, going round to the first."""
        return self.index + 1 if len(LEVELS) <= self.index < len(self.charts) - 1 else len(LEVELS)

    def setup(self, settings: PlaySettings) -> RoundSetup:
        """Set up the selected chart. Each extra one has a leaderboard of its own."""
        index, chart = self.index, self.charts[self.index]
        leaderboard = "" if index < len(LEVELS) else f"{chart.level.value}:{index}:{chart.name}"
        return library_setup(self.song, chart, settings, leaderboard)
