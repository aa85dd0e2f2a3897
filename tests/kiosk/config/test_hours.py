from datetime import datetime

import pytest

from inkbeat.kiosk.config.hours import HoursSettings, is_open, next_opening, parse_spans

HOURS = HoursSettings(
    enabled=True,
    monday="closed",
    tuesday="10:00-13:00, 14:00-18:00",
    friday="20:00-02:00",
    closed_on=["2030-01-09"],
)


@pytest.mark.parametrize(
    "text", ["10:00-18:00", " 10 – 18 ", "10.00 to 18.00", "10am-6PM", "１０～１８"]
)
def test_hours_as_people_type_them(text):
    assert parse_spans(text) == ((600, 1080),)


@pytest.mark.parametrize("text", ["10-6", "1-5pm", "9:00-5:30", "10-25", "10:60-12", "9-9", "open"])
def test_hours_that_are_ambiguous_or_impossible_are_refused(text):
    with pytest.raises(ValueError, match=r"write|no time"):
        parse_spans(text)


@pytest.mark.parametrize(
    ("day", "hour", "expected"),
    [(7, 12, False), (8, 10, True), (8, 13, False), (8, 18, False), (9, 12, False), (12, 1, True)],
)
def test_breaks_holidays_and_late_nights(day, hour, expected):
    assert is_open(HOURS, datetime(2030, 1, day, hour)) is expected


def test_it_is_always_open_by_default():
    assert is_open(HoursSettings(), datetime(2030, 1, 7, 3))


def test_the_next_opening_skips_a_holiday():
    assert next_opening(HOURS, datetime(2030, 1, 8, 19)) == datetime(2030, 1, 10, 10)
