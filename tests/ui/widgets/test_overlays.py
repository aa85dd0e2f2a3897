from types import SimpleNamespace
from unittest.mock import Mock

from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import Theme
from inkbeat.ui.widgets.overlays import draw_way_back

BUTTON = Box(600, 904, 200, 140)


def arrow_tips(x):
    painter = Mock(area=Box(0, 0, 1440, 1080))
    below = SimpleNamespace(x=x, y=1.0, edge=1.0, way_back=(0, -1, 0))
    draw_way_back(painter, Theme.named("light"), below, [BUTTON])
    return {call.args[0] for call in painter.line.call_args_list}


def test_the_arrows_back_into_range_keep_off_a_buttons_label():
    assert len(arrow_tips(0.1)) == 3
    ((_, y),) = arrow_tips(0.5)
    assert y > BUTTON.bottom - 12
