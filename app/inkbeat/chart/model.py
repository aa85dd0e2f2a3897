"""A chart, and the set of charts that belong to one song."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Note, Span
from inkbeat.chart.timing import Timing


class Scroll(NamedTuple):
    """A change of scroll speed: from `time_ms` on, `speed` times the usual distance per beat."""

    time_ms: float
    speed: float


@dataclass(frozen=True)
class Chart:
    """The notes and timing of one difficulty of a song.

    Every sequence is in time order, on the clock of the decoded audio.
    """

    name: str
    level: Level
    timing: Timing
    notes: tuple[Note, ...] = ()
    scrolls: tuple[Scroll, ...] = ()
    kiai: tuple[Span, ...] = ()
    overall_difficulty: float | None = None
    """osu!'s OD. `None` means the level's usual value."""
    hp_drain: float | None = None
    charter: str = ""
    ai_assisted: bool = False
    tja_level: float | None = None
    """The stars that a TJA file claims with `LEVEL`."""
    audio_name: str = ""
    """Set only where the chart plays to other audio than the rest of its set."""

    @property
    def notes_per_second(self) -> float:
        """The density from the first note to the last."""
        length_ms = self.notes[-1].time_ms - self.notes[0].time_ms if self.notes else 0
        return 1000 * len(self.notes) / max(length_ms, 1000)


def hardness(chart: Chart) -> tuple[int, int]:
    """A key that sorts the charts of one song from easiest to hardest."""
    return chart.level.rank, len(chart.notes)


@dataclass(frozen=True)
class ChartSet:
    """The charts of one song, with its title, artist and audio file."""

    title: str
    artist: str
    charts: tuple[Chart, ...]
    audio_name: str = ""
    """The audio file, relative to the chart file or inside its archive."""
    preview_ms: float | None = None
    picture_name: str = field(default="", compare=False)
    """The cover or background that its file names. Like `doubt`, it is read but never written."""
    doubt: str = field(default="", compare=False)
    """One line on why the title or artist may be garbled, or nothing."""
    romanised_title: str = ""
    """The title in Latin letters, where it is in another script. So too for the artist."""
    romanised_artist: str = ""
    source: str = ""
    """The game, film or album that the song comes from."""
    tags: str = ""
    """Search words, with spaces between them."""
    unread: tuple[str, ...] = field(default=(), compare=False)
    """What its file also holds, such as other branches, and a written copy will therefore lack."""

    def by_audio(self) -> list["ChartSet"]:
        """Split an archive's set into one for each audio file. Nearly always that is just one."""
        groups: dict[str, list[Chart]] = {self.audio_name: []}
        for chart in self.charts:
            name = chart.audio_name or self.audio_name
            groups.setdefault(name, []).append(replace(chart, audio_name=""))
        return [replace(self, charts=tuple(each), audio_name=name) for name, each in groups.items()]
