"""Charts and figures, in the visitor's language."""

from inkbeat.activities.round.setup import RoundSetup
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import shortened, text_width
from inkbeat.ui.theme import BODY, MARGIN


def draw_title(
    painter: Painter, context: SceneContext, setup: RoundSetup, y: float, width: float
) -> None:
    """Name the song and the chart. It is the song's title that gives way."""
    name = shortened(_chart_name(context, setup), BODY, "Regular", width / 2)
    title = shortened(setup.song.title, BODY, "Regular", width - text_width(name, BODY) - 80)
    colour, alpha = context.theme.muted, 1 - context.notice_alpha
    painter.text(f"{title} · {name}", MARGIN, y, BODY, colour, alpha, align="left")


def _chart_name(context: SceneContext, setup: RoundSetup) -> str:
    if setup.work or setup.back_to:
        return context.words("booth.your_chart")
    is_a_level = setup.board in (None, setup.chart.level.value)
    return context.words(f"booth.{setup.chart.level.value}") if is_a_level else setup.chart.name


def percent(context: SceneContext, share: float) -> str:
    """Rounded down, so that only a perfect round reads 100."""
    whole, tenth = divmod(int(1000 * share + 1e-6), 10)
    return context.words("booth.percent", whole=whole, tenth=tenth)
