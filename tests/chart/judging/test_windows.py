import pytest

from inkbeat.chart.judging.windows import windows_at


@pytest.mark.parametrize(
    ("od", "windows"), [(3, (40.5, 95.5, 110.5)), (5, (34.5, 79.5, 94.5)), (7, (28.5, 67.5, 84.5))]
)
def test_the_windows_are_those_of_osu(od, windows):
    assert windows_at(od) == windows
