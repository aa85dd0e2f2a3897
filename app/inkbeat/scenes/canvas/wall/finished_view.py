"""A finished painting over the whole picture, signed in an empty corner."""

from datetime import date

from inkbeat.activities.painting.saving import FinishedPainting
from inkbeat.canvas.painting import BrushPainting
from inkbeat.scalars import clamp
from inkbeat.scenes.canvas.ink_cursors import colours_width, draw_colours
from inkbeat.scenes.canvas.ink_view import InkView
from inkbeat.scenes.canvas.wall import layout
from inkbeat.scenes.canvas.wall.painting_view import painting_view, view_of_drawn
from inkbeat.scenes.canvas.wall.seal_view import PRESS_S, SealView
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import shortened, text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, MARGIN
from inkbeat.ui.widgets.take_home import TakeHomeCode
from inkbeat.ui.words import in_one_line

SEAL = 150
MAX_REPLAYED_POINTS = 1400
"""The ink of more cannot be laid again in the five seconds of a replay."""
CODE_SHARE = 0.6
"""A take-home code that lies over ink stays for this much of the time for a photograph."""
_CODE, _DROPS = 200, 70
_MAX_TITLE_WIDTH = 520


class FinishedView:
    """The painting with its seal, the visitor's palette, the title and the take-home code."""

    def __init__(
        self, context: SceneContext, finished: FinishedPainting, drawn: InkView | None
    ) -> None:
        """`drawn` is the canvas's own view of a brush painting."""
        self._context, (painting, work, _, self._colours) = context, finished
        self.sheet = layout.sheet_box(painting)
        places = layout.ink_places(painting)
        if drawn and isinstance(painting, BrushPainting) and len(places) > MAX_REPLAYED_POINTS:
            self.view = view_of_drawn(painting, drawn)
        else:
            self.view = painting_view(painting, self.sheet, self.box.width / self.sheet.width)
        self.seal = SealView(painting, self._colours)
        self.code = TakeHomeCode(context.config.take_home, work)
        self._places = layout.mapped(places, self.sheet, self.box)
        title = shortened(context.config.display.title, BODY, "Regular", _MAX_TITLE_WIDTH)
        self._lines = [line for line in (title, str(date.today())) if line]
        self._label = in_one_line(context.words("canvas.palette"))
        self._drops_width = colours_width(self._colours, _DROPS)
        widths = (text_width(line, BODY) for line in (*self._lines, self._label))
        self._words_width = max(self._drops_width, *widths)
        bounds = context.area.grown(-MARGIN)
        width = SEAL + 28 + self._words_width
        self._sign = layout.corners_by_ink(self._places, bounds, width, SEAL)[0]
        # The buttons are on the right, and so is the cursor that pressed Finish.
        corners = layout.corners_by_ink(self._places, bounds, _CODE + 60, _CODE + 80)
        self._code = next(
            corner
            for corner in corners
            if corner.x == bounds.x and not corner.grown(1).contains(self._sign.x, self._sign.y)
        )

    @property
    def box(self) -> Box:
        return self._context.area.fit(self.sheet.width / self.sheet.height)

    @property
    def seal_box(self) -> Box:
        sign = self._sign
        return Box(sign.x if self._is_on_left else sign.right - SEAL, sign.y, SEAL, SEAL)

    def draw_signature(
        self, painter: Painter, age_s: float, attention: float, idle_s: float, alpha: float = 1.0
    ) -> None:
        """`age_s` is the seal's. `attention` is 1 while a visitor is there, and fades to 0.

        With nobody there, what would cover ink goes: the words at once, and the code later.
        """
        if age_s <= 0 or alpha <= 0 or not self._colours:
            return
        shown = alpha * clamp(2 * (age_s - PRESS_S))
        is_over_ink = self._covers_ink(self._sign)
        if (words_alpha := shown * (attention if is_over_ink else 1)) > 0.01:
            self._draw_backing(painter, self._sign, words_alpha)
            self._draw_palette(painter, attention, words_alpha)
        self.seal.draw(painter, self._context.theme.name, self.seal_box, age_s, alpha)
        if self.code and self._covers_ink(self._code):
            shown *= clamp(CODE_SHARE * self._context.config.visit.photo_s - idle_s)
        if self.code and shown:
            box = Box(self._code.x + 30, self._code.y, _CODE, _CODE)
            # The code has a card of its own, so only its caption hides more of the painting.
            self._draw_backing(painter, Box(self._code.x, box.bottom + 30, _CODE + 60, 20), shown)
            self.code.draw(painter, self._context, box, shown)

    @property
    def _is_on_left(self) -> bool:
        return self._sign.centre[0] < self._context.area.centre[0]

    def _draw_palette(self, painter: Painter, attention: float, alpha: float) -> None:
        """A visitor reads the palette's name under it, and a photograph the title and the date."""
        theme, seal = self._context.theme, self.seal_box
        way, edge = (1, seal.right + 28) if self._is_on_left else (-1, seal.x - 28)
        top = seal.bottom - 46 - 40 * len(self._lines)
        drops = Box.around(edge + way * self._drops_width / 2, top, 0, _DROPS)
        draw_colours(painter, theme, self._colours, drops, alpha)
        for lines, shown in ((self._lines, 1 - 2 * attention), ([self._label], 2 * attention - 1)):
            for number, line in enumerate(lines if shown > 0 else ()):
                x, y = edge + way * text_width(line, BODY) / 2, top + 62 + 40 * number
                painter.text(line, x, y, BODY, theme.muted, alpha * shown)

    def _covers_ink(self, box: Box) -> bool:
        return layout.count_within(self._places, box.grown(30)) > 0

    def _draw_backing(self, painter: Painter, box: Box, alpha: float) -> None:
        if self._covers_ink(box):
            paper = self._context.theme.background
            painter.box(box.grown(26), paper, 0.9 * alpha, radius=50, soft=40)
