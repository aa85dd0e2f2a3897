"""Charts and figures, in the visitor's language."""

from inkbeat.screens.context import SceneContext
from inkbeat.screens.drawing.lettering import shortened, text_width
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.taiko.take import Take
from inkbeat.screens.theme import BODY, MARGIN


def draw_title(painter: Painter, context: SceneContext, take: Take, y: float, width: float) -> None:
    """Name the song and the chart. It is the song's title that gives way."""
    name = shortened(_chart_name(context, take), BODY, "Regular", width / 2)
    title = shortened(take.song.title, BODY, "Regular", width - text_width(name, BODY) - 80)
    colour, alpha = context.theme.muted, 1 - context.notice_alpha
    painter.text(f"{title} · {name}", MARGIN, y, BODY, colour, alpha, align="left")


def _chart_name(context: SceneContext, take: Take) -> str:
    if take.work or take.back_to:
        return context.words("booth.your_chart")
    is_a_level = take.board in (None, take.chart.level.value)
    return context.words(f"booth.{take.chart.level.value}") if is_a_level else take.chart.name


def percent(context: SceneContext, share: float) -> str:
    """Rounded down, so that only a perfect round reads 100."""
    whole, tenth = divmod(int(1000 * share + 1e-6), 10)
    return context.words("booth.percent", whole=whole, tenth=tenth)
