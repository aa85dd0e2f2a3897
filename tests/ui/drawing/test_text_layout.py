import pytest

from inkbeat.ui.drawing.text_layout import shortened, text_width, wrapped


@pytest.mark.parametrize(
    "text", ["A very long title " * 30, "太鼓の達人" * 30, "Line\nbreak " * 30]
)
def test_long_text_fits_its_width(text):
    lines = [shortened(text, 32, "Regular", 400), *wrapped(text, 32, "Regular", 400)]
    assert all(0 < text_width(line, 32) <= 400 and "\n" not in line for line in lines)
