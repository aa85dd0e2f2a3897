"""Reading `.tja`: its headers and courses."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

from inkbeat.chart.formats import limits
from inkbeat.chart.formats.credits import split_ai_label
from inkbeat.chart.formats.limits import line_error
from inkbeat.chart.formats.numbers import leading_number
from inkbeat.chart.formats.tja.branches import BRANCH_COMMANDS, BRANCHES, RoutedLine, hardest_route
from inkbeat.chart.formats.tja.course import COMMANDS, HITS, TjaCourse, TjaLine, read_bpm
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.timing import Timing
from inkbeat.errors import InputError

COURSES = ("Easy", "Normal", "Hard", "Oni", "Edit", "Tower", "Dan")
"""In the order of their numbers."""
JOINER = "\u2060"
"""Invisible. Written between two slashes of a title, so that they do not start a comment."""
SET_HEADERS = {
    "TITLEEN": "romanised_title",
    "SUBTITLEEN": "romanised_artist",
    "OSUSOURCE": "source",
    "OSUTAGS": "tags",
}
"""The optional headers, and their fields of `ChartSet`. Simulators skip the last two."""

_COURSE_NUMBERS = {
    **{name.lower(): number for number, name in enumerate(COURSES)},
    **{str(number): number for number in range(len(COURSES))},
    **{"": 3, "kantan": 0, "futsuu": 1, "muzukashii": 2, "extreme": 3, "ura": 4},
}
_BALLOON_HEADERS = dict(zip(BRANCHES, ("BALLOONNOR", "BALLOONEXP", "BALLOONMAS"), strict=True))
_COURSE_HEADERS = ("LEVEL", "BALLOON", *_BALLOON_HEADERS.values(), "CHARTNAME", "OSUOD", "OSUHP")
_KEPT_HEADERS = {
    *("TITLE", "SUBTITLE", "BPM", "WAVE", "OFFSET", "DEMOSTART", "MAKER", "COURSE", "STYLE"),
    *(f"NOTESDESIGNER{number}" for number in range(len(COURSES))),
    *("HEADSCROLL", *_COURSE_HEADERS, *SET_HEADERS),
}
_HEADER = re.compile(r"([A-Za-z]\w*)\s*[:：=]\s*(.*)")
_COMMAND = re.compile(r"[#＃]\s*(START|[A-Z]*)[\s:：=]*(.*)", re.IGNORECASE)
_BAR_THEN_COMMAND = re.compile(r"([\dA-I,\s]+)([#＃][A-Z].*)")
_REMARK = re.compile(r"#\s+(START|END)\s+(?!P?[1-9]$)", re.IGNORECASE)
_WHOLE_BAR = re.compile(r"\d+,")
_SYMBOLS = re.compile(r"[0-9A-I,]+")

Headers = dict[str, TjaLine]


def read_tja(text: str, source: str) -> ChartSet:
    """Read the text of a TJA file. `source` names it in errors."""
    limits.check_count(text.count(","), limits.MAX_BARS, "bars", source)
    if len(text) > limits.MAX_NOTES:
        _check_hit_counts(text, source)
    charts: list[Chart] = []
    headers: Headers = {}
    unread: set[str] = set()
    for headers, start, body in _courses(text, source):
        unread.update(_unread(headers, body))
        charts.append(_chart(headers, start, body, source))
        limits.check_chart_count(len(charts), source)
        limits.check_note_total(sum(len(chart.notes) for chart in charts), source)
    if not charts:
        raise InputError(f"{source}: there is no #START, so this is not a TJA chart")
    preview_s = leading_number(_text(headers, "DEMOSTART"))
    subtitle = _text(headers, "SUBTITLE")
    return ChartSet(
        title=_text(headers, "TITLE") or _text(headers, "TITLEJA") or PurePath(source).stem,
        artist=subtitle[2:].strip() if subtitle[:2] in ("--", "++") else subtitle,
        charts=tuple(charts),
        audio_name=_text(headers, "WAVE"),
        preview_ms=None if preview_s is None else limits.preview_time(1000 * preview_s),
        picture_name=_text(headers, "PREIMAGE") or _text(headers, "BGIMAGE"),
        unread=tuple(sorted(unread, key=lambda name: (name.isupper(), name))),
        **{field: _text(headers, key) for key, field in SET_HEADERS.items()},
    )


def _unread(headers: Headers, body: list[TjaLine]) -> Iterator[str]:
    """Name what a course has that a `Chart` has no place for."""
    yield from (key for key, line in headers.items() if line.text and key not in _KEPT_HEADERS)
    commands = {line.command for line in body if line.command}
    yield from (f"#{name}" for name in commands - COMMANDS - BRANCH_COMMANDS)
    if len(commands.intersection(BRANCHES)) > 1:
        yield "other branches"
    symbols = "".join(line.text for line in body if not line.command)
    yield from (f"note symbol {symbol}" for symbol in "9ABCDEFGHI" if symbol in symbols)


def _text(headers: Headers, key: str) -> str:
    return headers[key].text.replace(JOINER, "") if key in headers else ""


def _lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Yield the lines without comments. A command typed after symbols counts as the next line."""
    for number, raw in enumerate(limits.split_lines(text, source), 1):
        line = raw.partition("//")[0].strip()
        if both := _BAR_THEN_COMMAND.match(line):
            yield number, both[1]
            yield number, both[2]
        elif line and not _REMARK.match(line):
            yield number, line


def _courses(text: str, source: str) -> Iterator[tuple[Headers, TjaLine, list[TjaLine]]]:
    """Yield each course with the headers in force for it."""
    headers: Headers = {}
    start: TjaLine | None = None
    body: list[TjaLine] = []
    ended_at = 0
    for number, line in _lines(text, source):
        if start and _SYMBOLS.fullmatch(line):
            body.append(TjaLine(number, "", line))
        elif command := _COMMAND.match(line):
            name = command[1].upper()
            if name in ("START", "END"):
                if start:
                    yield headers, start, body
                    ended_at = number
                start, body = (TjaLine(number, name, command[2]) if name == "START" else None), []
            elif start and name:
                body.append(TjaLine(number, name, command[2]))
        elif header := _HEADER.match(line):
            key = header[1].upper()
            if key == "COURSE":
                if start and body:
                    yield headers, start, body
                    start, ended_at = None, number
                for stale in _COURSE_HEADERS:
                    if stale in headers and headers[stale].number < ended_at:
                        del headers[stale]
            headers[key] = TjaLine(number, key, header[2])
        elif start and (symbols := _symbols(line, source, number)):
            body.append(TjaLine(number, "", symbols))
    if start:
        raise line_error(source, start.number, "this #START has no #END; the file may be cut short")


def _symbols(line: str, source: str, number: int) -> str:
    """Return an untidy line's symbols and commas, or nothing for a line of junk."""
    line = "".join(unicodedata.normalize("NFKC", line).split())
    if _SYMBOLS.fullmatch(line):
        return line
    stray = _SYMBOLS.sub("", line.upper())
    mostly_digits = 2 * len(re.sub("[^0-9,]", "", line)) > len(line)
    if not stray:
        return line.upper() if mostly_digits or line.endswith(",") else ""
    if "," in line and (mostly_digits or _WHOLE_BAR.match(line)):
        # Leaving the line out, or the symbol, would silently move notes.
        raise line_error(source, number, f"{stray[0]!r} is not a note symbol; a remark needs //")
    return ""


def _chart(headers: Headers, start: TjaLine, body: list[TjaLine], source: str) -> Chart:
    course_number = _COURSE_NUMBERS.get(_text(headers, "COURSE").lower(), 3)
    _check_one_song(body, source)
    route = list(hardest_route(body))
    balloon_header = _balloon_header(headers, route)
    counts = _text(headers, balloon_header)
    balloons = (int(count[0][:9]) for count in re.finditer(r"-?\d+", counts))
    course = TjaCourse(source, _start_ms(headers, source), _bpm(headers, source), balloons)
    course.play(TjaLine(start.number, "SCROLL", _text(headers, "HEADSCROLL")))
    for line, branch, played in route:
        if played:
            course.play(line)
        elif balloon_header in ("BALLOON", _BALLOON_HEADERS[branch]):
            course.skip(line)
    course.finish()
    player = re.search("[1-9]", start.text)
    name = COURSES[course_number] + (f" (P{player[0]})" if player else "")
    credit = _text(headers, f"NOTESDESIGNER{course_number}") or _text(headers, "MAKER")
    charter, ai_assisted = split_ai_label(credit)
    return Chart(
        name=_text(headers, "CHARTNAME") or name,
        level=list(Level)[min(course_number, 3)],
        timing=Timing(tuple(course.tempos)),
        notes=tuple(course.notes),
        scrolls=tuple(course.scrolls),
        kiai=tuple(course.kiai),
        overall_difficulty=leading_number(_text(headers, "OSUOD")),
        hp_drain=leading_number(_text(headers, "OSUHP")),
        charter=charter,
        ai_assisted=ai_assisted,
        tja_level=leading_number(_text(headers, "LEVEL")),
    )


def _check_one_song(body: list[TjaLine], source: str) -> None:
    """Refuse a Dan course. Its later songs have no offset of their own to time their notes by."""
    songs = [line for line in body if line.command == "NEXTSONG"]
    if songs[1:]:
        cause = f"#NEXTSONG joins {len(songs)} songs in one course; use each song's own chart"
        raise line_error(source, songs[1].number, cause)


def _balloon_header(headers: Headers, route: list[RoutedLine]) -> str:
    """`BALLOON` has the counts of all branches in one list. Each branch may also have its own."""
    hardest = max(
        (each.branch or "N" for each in route if each.played), key=BRANCHES.index, default="N"
    )
    keys = (_BALLOON_HEADERS[hardest], "BALLOON", *_BALLOON_HEADERS.values())
    return next((key for key in keys if _text(headers, key)), "BALLOON")


def _check_hit_counts(text: str, source: str) -> None:
    """Refuse a file that is past the limits before any of it is timed, which takes far longer."""
    total = 0
    for count, (_, _, body) in enumerate(_courses(text, source), 1):
        lines = (line for line, _, played in hardest_route(body) if played)
        symbols = "".join(line.text for line in lines if not line.command)
        hits = sum(map(symbols.count, HITS))
        if hits > limits.MAX_NOTES:
            raise limits.too_many_notes(source)
        total += hits
        limits.check_note_total(total, source)
        limits.check_chart_count(count, source)


def _bpm(headers: Headers, source: str) -> float:
    text = _text(headers, "BPM")
    return read_bpm(text, source, headers["BPM"].number) if text else 120.0


def _start_ms(headers: Headers, source: str) -> float:
    if not _text(headers, "OFFSET"):
        return 0.0
    line = headers["OFFSET"]
    seconds = leading_number(line.text)
    if seconds is None:
        raise line_error(source, line.number, f"the offset {line.text[:40]!r} is not a number")
    limits.check_time(1000 * seconds, source, line.number)
    return 0.0 - 1000 * seconds
