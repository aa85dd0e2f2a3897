"""The editor's help page, which lists the hotkeys."""

from collections.abc import Sequence

from inkbeat.scenes.editor import keys
from inkbeat.scenes.editor.layout import layout_of
from inkbeat.scenes.editor.pages.subscene import EditorSubscene
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY
from inkbeat.ui.widgets.buttons import Button

_COLUMNS = (
    (
        *("left", "right", "drum", "don kat big_don big_kat", "roll big_roll swell"),
        *("erase select", "use_tool", "delete", "flip size", "kiai", "tempo", ""),
        *("drag", "extend_on", "select_all", "move_on", "copy", "cut", "paste"),
    ),
    (
        *("play", "wheel", "tick_back tick_on", "earlier later", "start end", "zoom_in zoom_out"),
        *("divisor", "rate metronome", "faults", ""),
        *("pass", "again", "fewer more", "keep reject", ""),
        *("undo redo", "test", "open details", "export"),
    ),
)
"""Each line names the commands that it explains."""
_MOUSE = ("left", "right", "drag", "wheel")
_CHORDS = keys.EVERYWHERE | keys.IN_PHASE["write"] | keys.IN_PHASE["review"]
_LINE, _CAP = 46, 40
_KEYS_WIDTH = 260


class HelpScene(EditorSubscene):
    """Two columns of keys, each beside what it does."""

    def buttons(self) -> list[Button]:
        back = self.back_button()
        back.hotkeys += ("F1", "H")
        return [back]

    def draw(self, painter: Painter) -> None:
        context, top_row = self.context, layout_of(self.context.area).top_row
        theme, words = context.theme, context.words
        self.draw_title(painter, words("editor_help.title"))
        table = Box.around(top_row.centre[0], top_row.bottom + 452, min(top_row.width, 1560), 874)
        for column, lines in zip(table.columns(2, 24), _COLUMNS, strict=True):
            x = column.x + _KEYS_WIDTH
            for number, names in enumerate(map(str.split, lines)):
                y, right = column.y + (number + 0.5) * _LINE, x
                for cap in reversed([cap for name in names for cap in self._caps(name)]):
                    width = max(text_width(cap, BODY) + 18, _CAP)
                    box = Box(right - width, y - _CAP / 2, width, _CAP)
                    painter.box(box, theme.outline, 0.45, radius=9)
                    painter.text(cap, right - width / 2, y, BODY, theme.text)
                    right -= width + 6
                meaning = words(f"editor_help.{names[0]}") if names else ""
                width = column.right - x - 20
                painter.text(meaning, x + 20, y, BODY, theme.muted, align="left", max_width=width)

    def _caps(self, name: str) -> Sequence[str]:
        """Return the labels of the keys, or of the mouse action, that give a command."""
        if name == "drum":
            return self.context.config.play.keys
        if name in _MOUSE:
            return [self.context.words(f"keys.mouse_{name}")]
        return [keys.key_label(_CHORDS[name].split()[0], self.context.words)]
