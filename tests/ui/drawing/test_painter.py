import numpy as np
import pytest

from inkbeat.ui.drawing.texture import Texture
from inkbeat.ui.geometry import Box
from inkbeat.ui.keystone import Keystone

BLACK, WHITE = (0, 0, 0), (1, 1, 1)


@pytest.fixture
def painter(start):
    return start("choose").stage.painter


def ink(painter, paint, **options):
    """Return how much ink each pixel of the window got, from 0 to 1."""
    with painter.frame(WHITE, **options):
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
    monkeypatch.setattr("inkbeat.ui.drawing.shapes._LARGE_PX", 10**9)
    assert in_pieces.any() and np.abs(in_pieces - ink(painter, paint)).max() < 0.02


def test_a_quarter_arc_runs_clockwise_from_the_top(painter):
    pixels = ink(painter, lambda: painter.arc(720, 540, 300, 0.25, BLACK))
    assert pixels[:240, 320:].sum() > 0.97 * pixels.sum() > 0


def test_a_texture_shows_what_was_painted_onto_it(painter):
    texture = Texture(640, 480)

    def through_texture():
        with painter.onto(texture, painter.area):
            painter.circle(300, 200, 80, BLACK)
        painter.image(texture, painter.area)

    direct = ink(painter, lambda: painter.circle(300, 200, 80, BLACK))
    assert np.abs(ink(painter, through_texture) - direct).max() < 0.02


def test_text_stays_whole_when_the_glyph_atlas_fills_up(painter):
    def word():
        painter.text("Inkbeat 太鼓", 720, 200, 120, BLACK)

    def word_then_many():
        word()
        for number in range(150):
            painter.text(f"Number {number} of many", 720, 900, 160, WHITE)

    assert np.array_equal(ink(painter, word_then_many), ink(painter, word))


def test_a_thin_rule_is_even_under_a_keystone(painter):
    painter.set_view(640, 480, Keystone().moved(0, 0.05, 0.1).warp(mirrored=False))
    pixels = ink(painter, lambda: painter.fill(Box(200, 400, 1000, 2), BLACK))
    weights = pixels[150:260, 150:500].sum(axis=0)
    assert weights.min() > 0.7 * weights.max() > 0


def test_around_a_keystoned_picture_is_black(painter):
    painter.set_view(640, 480, Keystone().moved(0, 0.25, 0.25).warp(mirrored=False))
    pixels = ink(painter, lambda: None)
    assert (pixels[20, 20], pixels[240, 320], pixels[470, 630]) == (1, 0, 0)


@pytest.fixture
def one_new_text_a_frame(monkeypatch):
    monkeypatch.setattr("inkbeat.ui.drawing.painter._TEXT_BUDGET_S", 1e-12)


def write_three_lines(painter):
    for row, text in enumerate(("One", "Two", "Three")):
        painter.text(text, 720, 180 + 360 * row, 99, BLACK)


def lines_shown(pixels):
    return [third.any() for third in np.split(pixels, 3)]


def test_new_text_over_the_budget_comes_in_later_frames(painter, one_new_text_a_frame):
    frames = [ink(painter, lambda: write_three_lines(painter), all_text=False) for _ in range(3)]
    assert [sum(lines_shown(pixels)) for pixels in frames] == [1, 2, 3]
    assert np.array_equal(frames[-1], ink(painter, lambda: write_three_lines(painter)))


def test_no_text_waits_in_a_screenshot(painter, one_new_text_a_frame):
    assert all(lines_shown(ink(painter, lambda: write_three_lines(painter), all_text=True)))


def test_no_text_waits_on_a_texture_and_the_budget_holds_after_it(painter, one_new_text_a_frame):
    texture = Texture(640, 480)

    def paint():
        with painter.onto(texture, painter.area):
            write_three_lines(painter)
        painter.image(texture, painter.area)
        painter.text("Shown", 150, 180, 99, BLACK)
        painter.text("Waits", 150, 540, 99, BLACK)

    pixels = ink(painter, paint, all_text=False)
    assert all(lines_shown(pixels[:, 200:]))
    assert lines_shown(pixels[:, :200]) == [True, False, False]
