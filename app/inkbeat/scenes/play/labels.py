"""A round's title and accuracy as text, in the visitor's language."""

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.theme import BODY, MARGIN
from inkbeat.ui.widgets.heading import draw_heading, song_and_chart


def draw_title(
    painter: Painter, context: UiContext, setup: RoundSetup, y: float, width: float
) -> None:
    name = _chart_name(context, setup)
    text = song_and_chart(setup.song.title, name, BODY, "Regular", width - 56)
    draw_heading(painter, context, text, MARGIN, y, BODY, context.theme.muted, align="left")


def _chart_name(context: UiContext, setup: RoundSetup) -> str:
    if setup.work or setup.back_to:
        return context.words("booth.your_chart")
    is_a_level = setup.leaderboard in (None, setup.chart.level.value)
    return context.words(f"booth.{setup.chart.level.value}") if is_a_level else setup.chart.name


def percent(context: UiContext, share: float) -> str:
    """Format a share from 0 to 1. It is rounded down, so that only a perfect round reads 100."""
    whole, tenth = divmod(int(1000 * share + 1e-6), 10)
    return context.words("booth.percent", whole=whole, tenth=tenth)
