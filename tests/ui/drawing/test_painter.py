import numpy as np
import pytest

from inkbeat.ui.drawing.text_layout import shortened, text_width, wrapped
from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.keystone import Keystone

BLACK, WHITE = (0, 0, 0), (1, 1, 1)


@pytest.fixture
def painter(start):
    return start("choose").stage.painter


def ink(painter, paint):
    """Return how much ink each pixel of the window got, from 0 to 1."""
    with painter.frame(WHITE):
        paint()
    return 1 - np.asarray(painter.snapshot())[..., 0] / 255


def test_a_circle_has_its_area_and_a_smooth_edge(painter):
    pixels = ink(painter, lambda: painter.circle(400, 300, 90, BLACK))
    assert pixels.sum() == pytest.approx(np.pi * (90 * painter.scale) ** 2, rel=0.01)
    assert ((pixels > 0.2) & (pixels < 0.8)).sum() > 100


@pytest.mark.parametrize("alpha", [1, 0.5])
@pytest.mark.parametrize(
    "look", [{}, {"radius": 300}, {"radius": 48, "stroke": 6}, {"soft": 20, "angle": 0.3}]
)
def test_a_large_box_is_the_same_as_if_painted_whole(painter, monkeypatch, alpha, look):
    def paint():
        painter.box(Box(200.4, 180.7, 900, 600), BLACK, alpha, **look)

    in_pieces = ink(painter, paint)
    monkeypatch.setattr("inkbeat.ui.drawing.painter._LARGE_PX", 10**9)
    assert in_pieces.any() and np.abs(in_pieces - ink(painter, paint)).max() < 0.02


def test_a_quarter_arc_runs_clockwise_from_the_top(painter):
    pixels = ink(painter, lambda: painter.arc(720, 540, 300, 0.25, BLACK))
    assert pixels[:240, 320:].sum() > 0.97 * pixels.sum() > 0


def test_a_picture_shows_what_was_painted_onto_it(painter):
    picture = Texture(640, 480)

    def through_picture():
        with painter.onto(picture, painter.area, clear=True):
            painter.circle(300, 200, 80, BLACK)
        painter.image(picture, painter.area)

    direct = ink(painter, lambda: painter.circle(300, 200, 80, BLACK))
    assert np.abs(ink(painter, through_picture) - direct).max() < 0.02


def test_words_stay_whole_when_their_store_fills_up(painter):
    def word():
        painter.text("Inkbeat 太鼓", 720, 200, 120, BLACK)

    def word_then_many():
        word()
        for number in range(150):
            painter.text(f"Number {number} of many", 720, 900, 160, WHITE)

    assert np.array_equal(ink(painter, word_then_many), ink(painter, word))


def test_around_a_keystoned_picture_is_black(painter):
    painter.set_view(640, 480, Keystone().moved(0, 0.25, 0.25).warp(mirrored=False))
    pixels = ink(painter, lambda: None)
    assert (pixels[20, 20], pixels[240, 320], pixels[470, 630]) == (1, 0, 0)


@pytest.mark.parametrize(
    "text", ["A very long title " * 30, "太鼓の達人" * 30, "Line\nbreak " * 30]
)
def test_long_text_fits_its_width(text):
    lines = [shortened(text, 32, "Regular", 400), *wrapped(text, 32, "Regular", 400)]
    assert all(0 < text_width(line, 32) <= 400 and "\n" not in line for line in lines)
