"""Reading one `.osu` file, of any version."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from inkbeat.chart.formats import limits
from inkbeat.chart.formats.credits import AI_TAG, AI_TAGS, split_ai_label
from inkbeat.chart.formats.limits import line_error
from inkbeat.chart.formats.numbers import leading_number
from inkbeat.chart.formats.osu import points as osu
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet, Scroll
from inkbeat.chart.notes import Kind, Note, Span, hit_kind
from inkbeat.chart.timing import Tempo, Timing
from inkbeat.errors import InputError
from inkbeat.scalars import clamp

_MODES = {"0": "osu!standard", "2": "osu!catch", "3": "osu!mania"}
_SECTIONS = {"general", "metadata", "difficulty", "timingpoints", "hitobjects"}
_UNREAD_SECTIONS = {
    "events": "background, breaks or storyboard",
    "editor": "editor settings",
    "colours": "colours",
}
_HIT_SOUND = re.compile(r"([^,]*,){3}(?!1,0,100,)\d+,\d+,\d+,[01],\d+$|.*,(?!0:0:0:0:$)(\d+:){4}")
"""A timing point or an object with another sample or volume than the one that Inkbeat writes."""
_EARLY_VERSION_MS = 24
"""osu! adds this to every time in a file from before version 5."""
_VERSION = re.compile(r"osu file format v(\d{1,9})", re.IGNORECASE)
_BACKGROUND = re.compile(r'(?:0|Background),[^,]*,\s*(?:"([^"]*)"|([^,]*))')
_LEVEL_NAMES = {
    Level.ONI: r"\b(oni|insane|expert|extra|extreme|ura|edit)\b|おに|鬼",
    Level.HARD: r"\b(muzukashii|muzu|hard)\b|むずかしい",
    Level.NORMAL: r"\b(futsuu|normal)\b|ふつう",
    Level.EASY: r"\b(kantan|shokyuu|easy|beginner)\b|かんたん",
}
_MAX_DENSITIES = {Level.EASY: 1.8, Level.NORMAL: 3.0, Level.HARD: 4.8, Level.ONI: math.inf}
"""The most notes a second at each level, for a chart whose name does not give its level."""

Lines = list[tuple[int, str]]
SwellHits = dict[tuple[float, float], list[int | None]]
"""The counts for the swells with each start and end, last first."""


class OtherModeError(InputError):
    """A chart for another osu! game than taiko. `song` has its credits and audio, and no charts."""

    def __init__(self, message: str, song: ChartSet | None = None) -> None:
        super().__init__(message)
        self.song = song or ChartSet("", "", ())


def read_osu(text: str, source: str) -> ChartSet:
    """Read the text of an `.osu` file. `source` names it in errors."""
    sections = _sections(text, source)
    version = _VERSION.search(" ".join(line for _, line in sections[""][:20]))
    if not version and not sections.keys() & _SECTIONS:
        raise InputError(f"{source}: this is not an osu! chart")
    shift_ms = osu.AUDIO_LEAD_MS + (_EARLY_VERSION_MS if version and int(version[1]) < 5 else 0)
    keys = _keys(sections)
    preview_ms = limits.preview_time(leading_number(keys.get("previewtime", "")))
    song = ChartSet(
        title=keys.get("titleunicode") or keys.get("title") or PurePath(source).stem,
        artist=keys.get("artistunicode") or keys.get("artist", ""),
        charts=(),
        audio_name=keys.get("audiofilename", ""),
        preview_ms=None if preview_ms is None else preview_ms + shift_ms,
        picture_name=_background(sections.get("events", [])),
        romanised_title=_romanised(keys, "title"),
        romanised_artist=_romanised(keys, "artist"),
        source=keys.get("source", ""),
        tags=keys.get("tags", "").removesuffix(AI_TAGS).strip(),
    )
    mode = keys.get("mode") or "0"
    if leading_number(mode) != 1:
        game = _MODES.get(mode, "an unknown osu! mode")
        raise OtherModeError(f"{source}: this chart is for {game}, not taiko", song)
    if "hitobjects" not in sections:
        raise InputError(f"{source}: there is no [HitObjects]; the file may be cut short")
    if len(sections["hitobjects"]) > limits.MAX_NOTES:
        raise limits.too_many_notes(source)
    chart = _chart(sections, keys, shift_ms, source)
    _check_ending(text, sections["hitobjects"], source)
    return replace(song, charts=(chart,), unread=tuple(_unread(sections)))


def _unread(sections: dict[str, Lines]) -> Iterator[str]:
    """Name what the file has that a `Chart` has no place for."""
    yield from (name for key, name in _UNREAD_SECTIONS.items() if sections.get(key))
    lines = (*sections.get("timingpoints", ()), *sections["hitobjects"])
    if any(_HIT_SOUND.match(line) for _, line in lines):
        yield "hit sounds"


def _sections(text: str, source: str) -> dict[str, Lines]:
    """Sort the lines by section. Comments go under `//`, and the opening lines under no name."""
    section: Lines = []
    sections = {"": section, "//": []}
    for number, raw in enumerate(limits.split_lines(text, source), 1):
        line = raw.strip()
        if not line:
            continue
        if line[0] == "[" and (name := line.partition("//")[0].rstrip()).endswith("]"):
            section = sections.setdefault(name[1:-1].strip().lower(), [])
        elif line[0] == "/":
            sections["//"].append((number, line))
        else:
            section.append((number, line))
    return sections


def _keys(sections: dict[str, Lines]) -> dict[str, str]:
    keys = {}
    for name in ("", "general", "difficulty", "metadata", "//"):
        for _, line in sections.get(name, ()):
            key, colon, value = line.partition(":")
            if colon:
                value = value if name == "metadata" else value.partition("//")[0]
                keys[key.strip().lower()] = value.strip()
    return keys


def _romanised(keys: dict[str, str], key: str) -> str:
    latin = keys.get(key, "")
    return "" if keys.get(f"{key}unicode", "") in ("", latin) else latin


def _background(events: Lines) -> str:
    matches = (_BACKGROUND.match(line) for _, line in events)
    return next((match[1] or match[2] or "" for match in matches if match), "")


def _chart(sections: dict[str, Lines], keys: dict[str, str], shift_ms: int, source: str) -> Chart:
    multiplier = leading_number(keys.get("slidermultiplier", "")) or osu.BASE_VELOCITY
    multiplier = clamp(multiplier, *osu.MULTIPLIER_RANGE)
    tempos, points = _timing(sections.get("timingpoints", []), source)
    speed = osu.RollSpeed(points, tempos[0].beat_ms, multiplier)
    counts = re.findall(r"(-?\d{1,9}):(-?\d{1,9})=(\d{1,9})", keys.get(osu.HITS_KEY.lower(), ""))
    hits: SwellHits = {}
    for start_ms, stop_ms, count in reversed(counts):
        hits.setdefault((int(start_ms), int(stop_ms)), []).append(int(count))
    notes = _notes(sections["hitobjects"], speed, hits, shift_ms, source)
    timing = Timing(tuple(each._replace(time_ms=each.time_ms + shift_ms) for each in tempos))
    points = [point._replace(time_ms=point.time_ms + shift_ms) for point in points]
    end_ms = max(points[-1].time_ms, max((note.last_ms for note in notes), default=-math.inf))
    charter, labelled = split_ai_label(keys.get("creator", ""))
    chart = Chart(
        name=keys.get("version") or "Taiko",
        level=Level.ONI,
        timing=timing,
        notes=notes,
        scrolls=_scrolls(points, multiplier / osu.BASE_VELOCITY),
        kiai=_kiai(points, end_ms + timing.tempos[-1].beat_ms),
        overall_difficulty=leading_number(keys.get("overalldifficulty", "")),
        hp_drain=leading_number(keys.get("hpdrainrate", "")),
        charter=charter,
        ai_assisted=labelled or AI_TAG in keys.get("tags", "").split(),
    )
    return replace(chart, level=_level(chart, keys.get(osu.LEVEL_KEY.lower(), "")))


def _timing(lines: Lines, source: str) -> tuple[list[Tempo], list[osu.TimingPoint]]:
    """Read the timing points: "red lines" set the tempo, and "green lines" the velocity and kiai.

    Of several at one time, the first red one and the last green one count.
    """
    reds: dict[float, Tempo] = {}
    effects: dict[float, tuple[float, bool]] = {}
    for number, line in lines:
        fields = line.partition("//")[0].split(",")
        try:
            time_ms, beat_ms = float(fields[0]), float(fields[1])
        except (ValueError, IndexError):
            continue
        limits.check_time(time_ms, source, number)
        kiai = bool(_int_field(fields, 7, 0) & 1)
        if beat_ms < 0 or not _int_field(fields, 6, 1):
            effects[time_ms] = (-100 / beat_ms if beat_ms < 0 else 1.0, kiai)
        elif beat_ms == math.inf:
            raise line_error(source, number, "the tempo's beat length is endless")
        elif not math.isnan(beat_ms):
            bpm = round(60_000 / clamp(beat_ms, *osu.BEAT_RANGE_MS), 10)
            beats_per_bar = float(max(_int_field(fields, 2, 4), 0) or 4)
            reds.setdefault(time_ms, Tempo(time_ms, bpm, beats_per_bar))
            effects.setdefault(time_ms, (1.0, kiai))
    if not reds:
        raise InputError(f"{source}: no line under [TimingPoints] gives a tempo")
    tempos = sorted(reds.values())
    points, tempo = [], tempos[0]
    for time_ms in sorted(effects):
        tempo = reds.get(time_ms, tempo)
        points.append(osu.TimingPoint(time_ms, tempo.beat_ms, *effects[time_ms]))
    return tempos, points


def _int_field(fields: list[str], index: int, default: int) -> int:
    try:
        return int(fields[index][:20])
    except (ValueError, IndexError):
        return default


def _notes(
    lines: Lines, speed: osu.RollSpeed, hits: SwellHits, shift_ms: int, source: str
) -> tuple[Note, ...]:
    notes = []
    for number, line in lines:
        fields = line.partition("//")[0].split(",")
        try:
            time_ms, kind, sound = float(fields[2]), int(fields[3]), int(fields[4])
        except (ValueError, IndexError):
            continue
        limits.check_time(time_ms, source, number)
        big = bool(sound & osu.FINISH)
        if kind & osu.NOTE:
            kat = bool(sound & (osu.WHISTLE | osu.CLAP))
            notes.append(Note(time_ms + shift_ms, hit_kind(kat=kat, big=big)))
        elif kind & (osu.DRUMROLL | osu.SWELL | osu.HOLD):
            try:
                if kind & osu.DRUMROLL:
                    length_ms = _slider_pixels(fields) / speed.pixels_per_ms(time_ms)
                    end_ms = time_ms + round(length_ms, 1)
                    shape, count = (Kind.BIG_ROLL if big else Kind.ROLL), None
                else:
                    end_ms = float(fields[5].partition(":")[0])
                    shape, count = Kind.SWELL, (hits.get((time_ms, end_ms)) or [None]).pop()
            except (ValueError, IndexError):
                raise line_error(source, number, "this drumroll or swell has no end") from None
            limits.check_time(end_ms, source, number)
            notes.append(Note(time_ms + shift_ms, shape, max(end_ms, time_ms) + shift_ms, count))
    return tuple(sorted(notes, key=lambda note: note.time_ms))


def _slider_pixels(fields: list[str]) -> float:
    """Return the distance slid. Without a stated length, join the path's points by lines."""
    slides = max(float(fields[6]), 1)
    if len(fields) > 7 and fields[7].strip() and float(fields[7]) > 0:
        return slides * float(fields[7])
    path = [fields[:2], *(point.split(":") for point in fields[5].split("|") if ":" in point)]
    points = [(float(x), float(y)) for x, y in path]
    return slides * sum(math.dist(a, b) for a, b in pairwise(points))


def _check_ending(text: str, objects: Lines, source: str) -> None:
    """Refuse a file that stops in the middle of an object, which junk at its end does not."""
    if objects and text.endswith(objects[-1][1]):
        number, line = objects[-1]
        if re.fullmatch(r"[-\d.]+(,[-\d.]*){0,3},?", line):
            raise line_error(source, number, "the file is cut short in the middle of a note")


def _scrolls(points: list[osu.TimingPoint], base: float) -> tuple[Scroll, ...]:
    scrolls, current = [], 1.0
    for point in points:
        speed = round(base * clamp(point.velocity, *osu.SCROLL_RANGE), 9)
        if speed != current:
            scrolls.append(Scroll(point.time_ms, speed))
            current = speed
    return tuple(scrolls)


def _kiai(points: list[osu.TimingPoint], end_ms: float) -> tuple[Span, ...]:
    edges_ms: list[float] = []
    for point in points:
        if point.kiai != len(edges_ms) % 2:
            edges_ms.append(point.time_ms)
    return tuple(map(Span, edges_ms[::2], [*edges_ms[1::2], end_ms]))


def _level(chart: Chart, stated: str) -> Level:
    with suppress(ValueError):
        return Level(stated)
    for level, pattern in _LEVEL_NAMES.items():
        if re.search(pattern, chart.name, re.IGNORECASE):
            return level
    return next(
        level
        for level, max_density in _MAX_DENSITIES.items()
        if chart.notes_per_second <= max_density
    )
