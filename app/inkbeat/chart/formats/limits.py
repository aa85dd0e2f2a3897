"""The size limits on chart files, and their errors. Each limit is far above any real chart."""

import math

from inkbeat.errors import InputError

MAX_TEXT_BYTES = 16_000_000
MAX_LINES = 500_000
MAX_NOTES = 100_000
MAX_CHARTS = 100
MAX_NOTES_IN_ALL = 400_000
MAX_BARS = 500_000
MAX_TIME_MS = 3 * 3_600_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ARCHIVE_ENTRIES = 20_000


def line_error(source: str, line: int, cause: str) -> InputError:
    return InputError(f"{source}, line {line}: {cause}")


def too_many_notes(source: str) -> InputError:
    return InputError(f"{source}: a chart has more than {MAX_NOTES:,} notes, which is the limit")


def check_count(count: float, limit: int, things: str, source: str) -> None:
    if count > limit:
        raise InputError(f"{source}: more than {limit:,} {things}, which is the limit")


def check_chart_count(count: int, source: str) -> None:
    check_count(count, MAX_CHARTS, "difficulties", source)


def check_note_total(count: int, source: str) -> None:
    check_count(count, MAX_NOTES_IN_ALL, "notes in all", source)


def check_text_size(size_bytes: int, source: str) -> None:
    check_count(size_bytes / 1e6, MAX_TEXT_BYTES // 1_000_000, "MB of chart text", source)


def preview_time(time_ms: float | None) -> float | None:
    """Return a preview's time, or nothing if it lies outside any song."""
    return time_ms if time_ms is not None and 0 <= time_ms <= MAX_TIME_MS else None


def check_time(time_ms: float, source: str, line: int) -> None:
    if not math.isfinite(time_ms) or abs(time_ms) > MAX_TIME_MS:
        hours = MAX_TIME_MS // 3_600_000
        raise line_error(source, line, f"this time is not within {hours} hours of the song's start")


def split_lines(text: str, source: str) -> list[str]:
    """Split at CR, LF or both. Unlike `splitlines`, this leaves other separators in titles."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_count(text.count("\n"), MAX_LINES, "lines", source)
    # A file that was joined from two, or marked twice, has byte order marks within.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").split("\n")
