"""A round's title and accuracy as text, in the visitor's language."""

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.scenes.taiko.colours import SHELL, SUMI
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text import Align
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import LARGE, MARGIN
from inkbeat.ui.widgets.heading import draw_heading, song_and_chart

_TITLE_WIDTH = 1100
"""Half of it holds "A visitor's rhythm" in either language."""


def draw_title(
    painter: Painter,
    context: UiContext,
    setup: RoundSetup,
    sky: Box,
    align: Align = "left",
    *,
    shares_sky: bool = False,
) -> None:
    """Draw it on a slip of black in a corner of the sky. `shares_sky` leaves half of that free."""
    width = 0.45 * sky.width if shares_sky else _TITLE_WIDTH
    text = song_and_chart(setup.song.title, _chart_name(context, setup), LARGE, "Bold", width)
    slip = Box(0, sky.y + 24, text_width(text, LARGE, "Bold") + 2 * MARGIN, 76)
    slip = slip._replace(x=sky.right - slip.width) if align == "right" else slip
    painter.fill(slip, SUMI, 1 - context.notice_alpha)
    draw_heading(painter, context, text, *slip.centre, LARGE, SHELL, weight="Bold")


def _chart_name(context: UiContext, setup: RoundSetup) -> str:
    if setup.work or setup.back_to:
        return context.words("booth.your_chart")
    if setup.is_visitors:
        return context.words("booth.visitors_chart")
    is_a_level = setup.leaderboard in (None, setup.chart.level.value)
    return context.words(f"booth.{setup.chart.level.value}") if is_a_level else setup.chart.name


def percent(context: UiContext, share: float) -> str:
    """Format a share from 0 to 1. It is rounded down, so that only a perfect round reads 100."""
    whole, tenth = divmod(int(1000 * share + 1e-6), 10)
    return context.words("booth.percent", whole=whole, tenth=tenth)
