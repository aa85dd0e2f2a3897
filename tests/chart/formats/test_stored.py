import json
from dataclasses import replace

import pytest
from hypothesis import given

from inkbeat.chart.formats import stored
from inkbeat.chart.model import ChartSet
from inkbeat.errors import InputError
from tests.chart.formats.samples import (
    PLAIN,
    TEXTS,
    charts,
)


@given(charts(), TEXTS)
def test_the_stored_form_is_exact(chart, text):
    song = ChartSet(text, text, (replace(chart, charter=text, tja_level=9.5),), "a.ogg", 0.1)
    assert stored.set_from_json(stored.set_to_json(song)) == song
    assert stored.chart_from_json(stored.chart_to_json(chart)) == chart


def test_a_damaged_or_newer_stored_chart_is_refused():
    text = stored.chart_to_json(PLAIN)
    for damaged in (text[:-9], "[]", text.replace("don", "gong")):
        with pytest.raises(InputError, match="damaged"):
            stored.chart_from_json(damaged)
    with pytest.raises(InputError, match="newer"):
        stored.chart_from_data({**json.loads(text), "version": stored.VERSION + 1})
