"""Writing a set of charts as `.tja`."""

import re
from collections.abc import Iterator, Sequence

from inkbeat.chart.criteria import is_inner_oni, overall_difficulty, swell_hits
from inkbeat.chart.formats.credits import credit, one_line
from inkbeat.chart.formats.numbers import decimal
from inkbeat.chart.formats.tja_bars import CourseText, first_bar_ms
from inkbeat.chart.formats.tja_reader import COURSES, JOINER
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet

_EDIT = COURSES.index("Edit")
_PLAYER = re.compile(r" \((P[12])\)$")
_STARS = {Level.EASY: (2.0, 5), Level.NORMAL: (1.8, 7), Level.HARD: (1.6, 8), Level.ONI: (1.5, 10)}
"""Each course's `LEVEL` for one note a second, and its highest."""

Courses = dict[tuple[int, str], Chart]
"""The charts of one file, by course number and player."""


def tja_files(charts: Sequence[Chart]) -> list[Courses]:
    """Give each chart its course. A file holds each course once, so some sets need several."""
    files: list[Courses] = []
    places = {}
    for index, chart in sorted(enumerate(charts), key=lambda each: is_inner_oni(each[1])):
        number = list(Level).index(chart.level)
        numbers = [number, _EDIT] if chart.level is Level.ONI else [number]
        player = match[1] if (match := _PLAYER.search(chart.name)) else ""
        keys = [(each, player) for each in (numbers[::-1] if is_inner_oni(chart) else numbers)]
        if not any(key not in file for file in files for key in keys):
            files.append({})
        file, key = next((file, key) for file in files for key in keys if key not in file)
        file[key], places[id(file), key] = chart, index
    return [
        dict(sorted(file.items(), key=lambda each: places[id(file), each[0]])) for file in files
    ]


def tja_text(chart_set: ChartSet, courses: Courses) -> str:
    charts = list(courses.values())
    offset = decimal(-min(map(first_bar_ms, charts)) / 1000)
    bpm = decimal(charts[0].timing.tempos[0].bpm)
    lines = [
        _header("TITLE", chart_set.title),
        _header("SUBTITLE", f"--{chart_set.artist}"),
        f"BPM:{bpm}",
        _header("WAVE", chart_set.audio_name),
        f"OFFSET:{offset}",
    ]
    if chart_set.preview_ms is not None:
        lines.append(f"DEMOSTART:{decimal(chart_set.preview_ms / 1000)}")
    for (number, player), chart in courses.items():
        text = CourseText(chart, -1000 * float(offset), float(bpm))
        lines += ["", *_course_headers(chart, number, player, text)]
        lines += ["", f"#START {player}".strip(), *text.lines, "#END"]
    # Simulators take a file without a byte order mark for Shift-JIS.
    return "\ufeff" + "\r\n".join([*lines, ""])


def _header(key: str, text: str) -> str:
    return f"{key}:{re.sub('/(?=/)', '/' + JOINER, one_line(text))}"


def _course_headers(chart: Chart, number: int, player: str, text: CourseText) -> Iterator[str]:
    yield f"COURSE:{COURSES[number]}"
    yield f"LEVEL:{_stars(chart)}"
    yield f"STYLE:{'Double' if player else 'Single'}"
    od = overall_difficulty(chart)
    yield f"BALLOON:{','.join(str(swell_hits(swell, od)) for swell in text.swells)}"
    yield _header("MAKER", credit(chart))
    yield _header(f"NOTESDESIGNER{number}", credit(chart))
    if _PLAYER.sub("", chart.name) != COURSES[number]:
        yield _header("CHARTNAME", chart.name)
    for key, value in (("OSUOD", chart.overall_difficulty), ("OSUHP", chart.hp_drain)):
        if value is not None:
            yield f"{key}:{decimal(value)}"


def _stars(chart: Chart) -> int:
    """Return a whole `LEVEL`, since some tools refuse a decimal one."""
    if chart.tja_level is not None:
        return max(int(chart.tja_level), 1)
    per_density, most = _STARS[chart.level]
    return min(max(round(per_density * chart.notes_per_second), 1), most)
