"""Charts and files that the tests of the formats share."""

import zipfile

from hypothesis import strategies as st

from inkbeat.chart.formats import (
    chart_audio,
    read_charts,
)
from inkbeat.chart.formats.osu.write import osu_text
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet, Scroll
from inkbeat.chart.notes import Kind, Note, Span
from inkbeat.chart.timing import Tempo, Timing


def one_note(name, level):
    return Chart(name, level, Timing.steady(120), (Note(500, Kind.DON),))


SONG = ChartSet(
    "夏/祭: x", "A", (one_note("Easy", Level.EASY), one_note("Oni", Level.ONI)), "Song.ogg"
)


OSU = osu_text(SONG, SONG.charts[0])


TEXTS = st.lists(st.sampled_from('a夏é🥁 ./\\:*?"<>|\n\0\u2028')).map("".join)


PLAIN = Chart("Oni", Level.ONI, Timing.steady(120), (Note(0, Kind.DON),))


@st.composite
def charts(draw):
    times = st.floats(-3000, 20_000) | st.integers(-8, 160).map(lambda tick: tick * 125.0)
    bpms = st.floats(30, 600) | st.sampled_from([120, 0.5, 50_000])
    metres = st.sampled_from([4, 4, 3, 3.5, 1 / 3, 0.001, 1e6])
    starts_ms = sorted(draw(st.sets(times, min_size=1, max_size=4)))
    timing = Timing(tuple(Tempo(time_ms, draw(bpms), draw(metres)) for time_ms in starts_ms))
    notes = []
    for time_ms in sorted(draw(st.lists(times, max_size=25))):
        kind = draw(st.sampled_from(Kind))
        end_ms = None if kind.is_hit else time_ms + draw(st.floats(0, 3000) | st.just(125))
        hits = draw(st.integers(1, 99)) if kind is Kind.SWELL else None
        notes.append(Note(time_ms, kind, end_ms, hits))
    speeds = st.sampled_from([0, -1, 0.5, 1, 1.25, 40])
    scrolls = tuple(
        Scroll(time_ms, draw(speeds)) for time_ms in sorted(draw(st.sets(times, max_size=3)))
    )
    kiai_ms = draw(times)
    kiai = (Span(kiai_ms, kiai_ms + draw(st.floats(10, 5000))),)
    return Chart("Name", draw(st.sampled_from(Level)), timing, tuple(notes), scrolls, kiai)


def zipped(path, entries):
    with zipfile.ZipFile(path, "w") as file:
        for name, data in entries.items():
            file.writestr(name, data)
    return path


def sound_of(path):
    with chart_audio(path, read_charts(path).audio_name) as found:
        return found.read_bytes()


def names(path):
    return [each.name for each in read_charts(path).charts]
