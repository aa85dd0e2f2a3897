from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.formats import safe_file_name
from tests.chart.formats.samples import (
    TEXTS,
)


@given(TEXTS | st.sampled_from(["..", "CON", "a/b:c", "夏" * 300, "../x", " . "]))
def test_any_title_makes_one_visible_file_name(title):
    name = safe_file_name(title, ".osz")
    assert not set(name) & set('/\\:*?"<>|\n\0')
    assert name[0] not in ". "
    assert name != "CON.osz"
    assert len(name.encode()) < 255
