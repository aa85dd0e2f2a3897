"""Opening hours, in the machine's local time."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from inkbeat.settings_table import SettingsTable

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_MINUTES = 24 * 60

_TIME = r"(\d{1,2})(?:[:.]([0-5]\d))?\s*(am|pm)?"
_SPAN = re.compile(rf"\s*{_TIME}\s*(?:[-–—~]|to)\s*{_TIME}\s*")


@lru_cache(maxsize=64)
def parse_spans(text: str) -> tuple[tuple[int, int], ...]:
    """Return minutes from midnight for "10:00-13:00, 14:00-18:00". A late end is past 1440."""
    text = unicodedata.normalize("NFKC", text).strip().lower()
    return () if text == "closed" else tuple(map(_parse_span, text.split(",")))


def _parse_span(text: str) -> tuple[int, int]:
    match = _SPAN.fullmatch(text)
    if match is None:
        raise ValueError(
            'write hours like "10:00-18:00" or "10:00-13:00, 14:00-18:00", or "closed"'
        )
    start, end = _minutes(*match.groups()[:3]), _minutes(*match.groups()[3:])
    # Only "22:00-02:00" and its like surely mean the night; "10-6" and "1-5pm" do not.
    mixed_clocks = bool(match[3]) != bool(match[6])
    if mixed_clocks or (end < start < 13 * 60 and not match[6] and not match[4].startswith("0")):
        raise ValueError('write both times on the 24-hour clock, like "10:00-18:00"')
    if start == end:
        raise ValueError('it opens and closes at once; write "00:00-24:00" or "closed"')
    return start, end if end > start else end + DAY_MINUTES


def _minutes(hour: str, minute: str | None, am_pm: str | None) -> int:
    hours = int(hour) % 12 + 12 * (am_pm == "pm") if am_pm else int(hour)
    minutes = 60 * hours + int(minute or 0)
    if minutes > DAY_MINUTES or (am_pm and int(hour) > 12):
        raise ValueError(f"there is no time {hour}:{minute or '00'}{am_pm or ''}")
    return minutes


def _checked(text: str) -> str:
    parse_spans(text)
    return text


DayHours = Annotated[str, AfterValidator(_checked)]


class HoursSettings(SettingsTable):
    """Opening hours. Outside them the installation is dark and silent."""

    enabled: bool = False
    """Set to true to follow the hours below. Otherwise it is always open."""
    monday: DayHours = "10:00-18:00"
    """Each day takes "10:00-18:00", "10:00-13:00, 14:00-18:00", "20:00-02:00" or "closed"."""
    tuesday: DayHours = "10:00-18:00"
    wednesday: DayHours = "10:00-18:00"
    thursday: DayHours = "10:00-18:00"
    friday: DayHours = "10:00-18:00"
    saturday: DayHours = "10:00-18:00"
    sunday: DayHours = "10:00-18:00"
    closed_on: tuple[date, ...] = ()
    """Holidays, such as ["2030-12-25", "2031-01-01"]."""


def is_open(hours: HoursSettings, now: datetime) -> bool:
    if not hours.enabled:
        return True
    days = (now.date() - timedelta(days=1), now.date())
    return any(start <= now < end for day in days for start, end in _openings(hours, day))


def next_opening(hours: HoursSettings, now: datetime) -> datetime | None:
    """Return when it next opens, or None if that is not within a year."""
    for ahead in range(366):
        openings = _openings(hours, now.date() + timedelta(days=ahead))
        if starts := [start for start, _ in openings if start > now]:
            return min(starts)
    return None


def _openings(hours: HoursSettings, day: date) -> list[tuple[datetime, datetime]]:
    midnight = datetime.combine(day, datetime.min.time())
    today = () if day in hours.closed_on else parse_spans(getattr(hours, DAYS[day.weekday()]))
    return [(midnight + timedelta(minutes=a), midnight + timedelta(minutes=b)) for a, b in today]
