"""One playing of a take: its judge, and all that follows from the verdicts."""

from dataclasses import replace

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.chart.judging.judge import Judge
from inkbeat.chart.judging.replay import Replay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.judging.tally import Grade, Verdict
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.settings import PlaySettings
from inkbeat.kiosk.library import Song
from inkbeat.scenes.play.branch import PlumBranch

_OPENNESS = {Grade.GREAT: 1.0, Grade.OK: 0.7, Grade.ROLL_TICK: 1.0, Grade.BURST: 1.0}


def library_take(song: Song, chart: Chart, settings: PlaySettings, board: str = "") -> RoundSetup:
    """Return a library's chart as a round, for its level's best scores unless `board` is given."""
    span = song.booth_cut if settings.round == "cut" else Span(0, song.duration_ms)
    if chart.notes and not cut(chart, span).notes:
        first_ms = max(chart.notes[0].time_ms, 0)
        span = Span(first_ms, min(first_ms + span.end_ms - span.start_ms, song.duration_ms))
    return RoundSetup(song, chart, span, board=board or chart.level.value)


def first_take(song: Song, settings: PlaySettings) -> RoundSetup:
    return library_take(song, song.chart(Level.NORMAL), settings)


def cut(chart: Chart, span: Span) -> Chart:
    """Return the chart with only the notes that begin in `span`. Rolls and swells end with it."""
    notes = (
        note._replace(end_ms=span.end_ms, hits=None) if note.last_ms > span.end_ms else note
        for note in chart.notes
        if span.start_ms - 1 <= note.time_ms < span.end_ms
    )
    return replace(chart, notes=tuple(notes))


class Round:
    def __init__(self, setup: RoundSetup, settings: PlaySettings) -> None:
        self.setup, self.chart = setup, cut(setup.chart, setup.span)
        self.judge = Judge(self.chart, settings.air_leniency)
        self.tally = self.judge.tally
        self.branch = PlumBranch(setup.song.id, self.chart.notes)
        self._air_can_fail = settings.air_can_fail

    @property
    def is_in_air(self) -> bool:
        """Whether most of it was drummed in the air."""
        strikes = self.judge.strikes
        return 2 * sum(strike.source == "air" for strike in strikes) > len(strikes)

    @property
    def is_cleared(self) -> bool:
        return self.tally.fills_gauge or (self.is_in_air and not self._air_can_fail)

    @property
    def replay(self) -> Replay:
        return Replay(self.chart, tuple(self.judge.strikes), self.judge.air_leniency)

    def play(self, strikes: list[Strike], settled_ms: float, now_s: float) -> list[Verdict]:
        """Judge some strikes, given that no more will come from before `settled_ms`."""
        verdicts = [verdict for strike in strikes for verdict in self.judge.strike(strike)]
        verdicts += self.judge.advance(settled_ms)
        for verdict in verdicts:
            if verdict.grade in _OPENNESS:
                self.branch.open(verdict.note, _OPENNESS[verdict.grade], now_s)
        return verdicts
