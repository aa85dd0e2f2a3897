"""The names of charts and the texts of rule violations, in the visitor's language."""

import re

from inkbeat.chart.model import Chart
from inkbeat.chart.rules import CRITERIA, Violation
from inkbeat.ui.words import Words

MESSAGE_KEYS = {
    "Notes are closer than # beat": "close",
    "A run at # beat has a big note": "big_in_run",
    "A run at # beat changes colour": "colour_in_run",
    "A run at # beat needs a # rest after it": "rest_after_run",
    "A run at # beat has more than # notes": "long_run",
    "A run at # beat should change colour only once, at either end": "one_change",
    "No # rest for over # beats": "no_rest",
    "A note lies inside a roll or swell": "inside_hold",
    "A swell needs # beat before it": "before_swell",
    "Kiai lasts under # beats": "short_kiai",
}
NUMBER = re.compile(r"\d[\d/.]*")


def chart_name(chart: Chart, words: Words) -> str:
    """Return the chart's name, or its translated level if it has only osu!'s name for that."""
    is_plain = chart.name == CRITERIA[chart.level].name
    return words(f"booth.{chart.level.value}") if is_plain else chart.name


def violation_text(violation: Violation, words: Words) -> str:
    text = violation.message
    if key := MESSAGE_KEYS.get(NUMBER.sub("#", text)):
        first, second, *_ = *NUMBER.findall(text), "", ""
        text = words(f"editor_rules.{key}", first=first, second=second)
    return words(f"editor_rules.{'rule' if violation.bold else 'guidance'}", fault=text)
