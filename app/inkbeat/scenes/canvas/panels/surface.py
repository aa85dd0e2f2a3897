"""The canvas in the panels style: the grid, the proposals round each finger, and the palettes."""

from inkbeat.activities.painting.activity import PaintingActivity
from inkbeat.activities.painting.panel_pens import PanelPens
from inkbeat.canvas.panel_sheet import PanelSheet
from inkbeat.hands.pointer import Pointer
from inkbeat.scenes.canvas.panels.ink_textures import InkTextures
from inkbeat.scenes.canvas.panels.layout import CanvasLayout, layout_for
from inkbeat.scenes.canvas.panels.outline import PromptOutline
from inkbeat.scenes.canvas.panels.palette import TastePalette, draw_strengths
from inkbeat.scenes.canvas.panels.proposals import draw_pen, draw_pen_cursor
from inkbeat.scenes.canvas.panels.sheet_view import SheetView
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY


class PanelSurface:
    """Draws a `PanelSheet` with its pens."""

    def __init__(
        self, context: SceneContext, activity: PaintingActivity, sheet: PanelSheet, pens: PanelPens
    ) -> None:
        self._context, self._activity, self._sheet, self._pens = context, activity, sheet, pens
        self.view = SheetView(*sheet.grid, sheet.palette)
        self._palettes = [TastePalette() for _ in sheet.brushes]
        self._outline: PromptOutline | None = None
        self._shown: object = None

    @property
    def layout(self) -> CanvasLayout:
        return layout_for(self._context.area, self._context.scale, *self.view.grid)

    @property
    def button_boxes(self) -> list[Box]:
        return self.layout.buttons

    @property
    def caption_box(self) -> Box:
        return self.layout.caption

    def place_of(self, pointer: Pointer) -> tuple[float, float]:
        return self.view.to_panels(self.layout.sheet, *self._context.area.at(pointer.x, pointer.y))

    def show_prompt(self, prompt: str | None) -> None:
        self.view.dry.erase_pencil()
        now_s = self._context.now_s
        self._outline = PromptOutline(prompt, *self.view.grid, now_s) if prompt else None

    def update(self, elapsed_s: float) -> None:
        sheet, now_s = self._sheet, self._context.now_s
        if (state := (sheet.revision, next(reversed(sheet.visible.values()), None))) != self._shown:
            self._shown = state
            self.view.show(sheet.visible, now_s)
        if self._outline:
            self._outline.trace(self.view.dry, now_s)
        for palette, taste in zip(self._palettes, self._activity.tastes, strict=True):
            palette.update(taste, elapsed_s)

    def draw(self, painter: Painter) -> None:
        context, layout, pens = self._context, self.layout, self._pens.held
        textures = self.view.textures(painter, layout.sheet, context.theme.name)
        self.view.draw(painter, textures, layout.sheet, context.now_s)
        if not self._activity.state.trial:
            self._draw_palettes(painter, textures, layout)
        strengths = [pen.sample.strength for pen in pens.values()]
        draw_strengths(painter, context.theme, *layout.strengths, strengths)
        for index, pen in pens.items():
            draw_pen(painter, context, self.view, layout.sheet, self._sheet.brushes[index], pen)
        pen_ids = [pen.pointer_id for pen in pens.values()]
        for pointer in context.pointers:
            if pointer.id in pen_ids and not context.controls.is_over_button(pointer):
                draw_pen_cursor(painter, context.theme, pointer)

    def _draw_palettes(self, painter: Painter, textures: InkTextures, layout: CanvasLayout) -> None:
        context, box, brushes = self._context, layout.palette, self._sheet.brushes
        has_second = 1 in self._pens.held or any(brush.evidence for brush in brushes[1:])
        boxes = (box.rows if box.width > box.height else box.columns)(1 + has_second, 0)
        for palette, place in zip(self._palettes, boxes, strict=False):
            palette.draw(painter, textures, place)
        label = context.words("canvas.palette")
        painter.paragraph(label, layout.palette_label, BODY, context.theme.muted)
