"""Earlier visitors' charts, which play themselves while nobody is there and can be beaten."""

from inkbeat.activities.round.setup import RoundSetup, library_setup
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.chart.settings import PlaySettings
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.schema import WORK_BOARD_PREFIX
from inkbeat.kiosk.store.settings import WorksSettings

_LONGEST_UNCUT = 1.5
"""In booth cuts. A jam is played whole, as its maker played it."""


def charts_on_show(
    store: Store, rules: WorksSettings, songs: list[Song]
) -> list[tuple[Work, Song]]:
    """Return those that the wall's rules allow and whose song can be played, newest first."""
    by_id = {song.id: song for song in songs}
    works = store.works.wall(rules, kind="chart")
    return [(work, by_id[work.song_id]) for work in works if work.song_id in by_id]


def board_of(work: Work) -> str:
    return WORK_BOARD_PREFIX + work.id


def challenge_setup(
    store: Store, work: Work, song: Song, settings: PlaySettings
) -> RoundSetup | None:
    """Set up a visitor's chart for somebody else, unless it is gone, damaged or empty."""
    try:
        charts = set_from_json(store.works.data(work.id) or b"").charts
    except InputError:
        return None
    if not (charts and charts[0].notes):
        return None
    if is_played_whole(charts[0], song):
        return RoundSetup(song, charts[0], _extent(charts[0]), leaderboard=board_of(work))
    return library_setup(song, charts[0], settings, board_of(work))


def is_played_whole(chart: Chart, song: Song) -> bool:
    """Whether others play all of a visitor's chart, so that its maker's score compares."""
    cut, whole = song.booth_cut, _extent(chart)
    return whole.end_ms - whole.start_ms <= _LONGEST_UNCUT * (cut.end_ms - cut.start_ms)


def _extent(chart: Chart) -> Span:
    return Span(chart.notes[0].time_ms, max(note.last_ms for note in chart.notes) + 1)
