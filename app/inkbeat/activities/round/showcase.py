"""What the booth shows while nobody is there: charts to play themselves, and the day's best."""

from dataclasses import replace
from random import Random

from inkbeat.activities.round.setup import RoundSetup, library_setup
from inkbeat.activities.round.visitor_charts import challenge_setup, charts_on_show
from inkbeat.activities.songs import SongList
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Span
from inkbeat.chart.settings import PlaySettings
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.scores import Score
from inkbeat.kiosk.store.settings import WorksSettings

EXCERPT_MS = 26_000.0
_BEFORE_KIAI_MS = 10_000.0
_FEWEST_WORKS = 3
"""With fewer visitors' charts than this, the library's own take turns with them."""
_FEWEST_NOTES = 8
"""A chart with fewer, as someone leaves who only tried the editor, gives way to the library's."""


class Showcase:
    """Picks excerpts of visitors' charts under the wall's rules, the newest first."""

    def __init__(self, store: Store, songs: SongList, rng: Random) -> None:
        self._store, self._songs, self._rng = store, songs, rng
        self._staff_changes = store.works.staff_changes
        self._coming: list[tuple[Work | None, Song]] = []
        self.work: Work | None = None
        """The one that is on show, unless that is a chart of the library."""
        self.best: list[tuple[Score, Song]] = []

    def next_setup(self, rules: WorksSettings, settings: PlaySettings) -> RoundSetup | None:
        """Return None if there is no song yet, or the next chart cannot be read."""
        songs = self._songs.ready()
        self._read_best(songs)
        on_show = charts_on_show(self._store, rules, songs)
        self._coming = [each for each in self._coming if each in on_show or not each[0]]
        if not self._coming and songs:
            self._coming = [*on_show[:1], *self._rng.sample(on_show[1:], len(on_show[1:]))]
            if len(on_show) < _FEWEST_WORKS:
                self._coming.append((None, self._rng.choice(songs)))
        self.work, song = self._coming.pop(0) if self._coming else (None, None)
        if not song:
            return None
        if self.work:
            setup = challenge_setup(self._store, self.work, song, settings)
            if setup and len(setup.chart.notes) >= _FEWEST_NOTES:
                return _excerpt(setup, setup.span.start_ms)
            self.work = None
        try:
            setup = library_setup(song, song.chart(Level.HARD), settings)
        except (OSError, InputError):
            return None
        kiai_ms = (start for start, _ in setup.chart.kiai if start >= setup.span.start_ms)
        return _excerpt(setup, next(kiai_ms, 0) - _BEFORE_KIAI_MS)

    def follow_staff(self, rules: WorksSettings) -> bool:
        """Take in what staff have decided, and return whether the chart on show must go."""
        if self._staff_changes == self._store.works.staff_changes:
            return False
        self._staff_changes, songs = self._store.works.staff_changes, self._songs.ready()
        self._read_best(songs)
        allowed = {work.id for work, _ in charts_on_show(self._store, rules, songs)}
        return self.work is not None and self.work.id not in allowed

    def _read_best(self, songs: list[Song]) -> None:
        by_id, scores = {song.id: song for song in songs}, self._store.scores
        best = scores.best_of_library_today()
        self.best = [(score, by_id[score.song_id]) for score in best if score.song_id in by_id]


def _excerpt(setup: RoundSetup, from_ms: float) -> RoundSetup:
    start_ms = max(min(from_ms, setup.span.end_ms - EXCERPT_MS), setup.span.start_ms)
    return replace(setup, span=Span(start_ms, min(start_ms + EXCERPT_MS, setup.span.end_ms)))
