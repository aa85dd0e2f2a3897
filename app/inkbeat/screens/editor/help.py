"""The sheet of hotkeys."""

from inkbeat.screens.buttons import Button
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.editor import keys
from inkbeat.screens.editor.aside import Aside
from inkbeat.screens.editor.layout import layout_of
from inkbeat.screens.geometry import Box
from inkbeat.screens.theme import BODY

_LINES: dict[str, tuple[tuple[str, ...], ...]] = {
    "notes": (
        ("don", "kat", "big_don", "big_kat"),
        ("roll", "big_roll", "swell"),
        ("erase", "select"),
        ("use_tool",),
        ("delete",),
        ("flip", "size"),
        ("kiai",),
    ),
    "editing": (
        ("undo",),
        ("redo",),
        ("extend_on",),
        ("select_all",),
        ("move_on",),
        ("copy",),
        ("cut",),
        ("paste",),
    ),
    "moving": (
        ("play",),
        ("tick_back", "tick_on"),
        ("earlier", "later"),
        ("zoom_in", "zoom_out"),
        ("divisor",),
        ("rate", "metronome"),
        ("tempo",),
        ("faults",),
    ),
    "partner": (
        ("pass",),
        ("again",),
        ("fewer", "more"),
        ("keep", "reject"),
        ("test",),
        ("open",),
        ("export",),
    ),
}
_CHORDS = keys.EVERYWHERE | keys.IN_MODE["write"] | keys.IN_MODE["turn"]
_LINE = 46
_KEYS_WIDTH = 250


class HelpScene(Aside):
    def buttons(self) -> list[Button]:
        back = self.back_button()
        back.hotkeys += ("F1", "H")
        return [back]

    def draw(self, painter: Painter) -> None:
        stage, head = self.stage, layout_of(self.stage.area).head
        theme, words = stage.theme, stage.words
        self.draw_title(painter, words("editor_help.title"))
        sheet = Box.around(head.centre[0], head.bottom + 450, min(head.width, 1560), 870)
        groups = iter(_LINES.values())
        for column in sheet.columns(2, 24):
            lines = [*next(groups), (), *next(groups)]
            rows = [self._line(names) if names else ("", "") for names in lines]
            rows[:0] = self._without_hotkeys(is_first=column.x == sheet.x)
            for number, (chords, meaning) in enumerate(rows):
                x, y = column.x + _KEYS_WIDTH, column.y + (number + 0.5) * _LINE
                painter.text(chords, x, y, BODY, theme.text, weight="Bold", align="right")
                room = column.right - x - 24
                painter.text(meaning, x + 24, y, BODY, theme.muted, align="left", most_width=room)

    def _line(self, names: tuple[str, ...]) -> tuple[str, str]:
        words = self.stage.words
        chords = (keys.spelt(_CHORDS[name].split()[0], words) for name in names)
        return "  ".join(chords), words(f"editor_help.{names[0]}")

    def _without_hotkeys(self, *, is_first: bool) -> list[tuple[str, str]]:
        words = self.stage.words
        names = ("left", "right") if is_first else ("drag", "wheel")
        rows = [(words(f"keys.mouse_{name}"), words(f"editor_help.{name}")) for name in names]
        drum = ("  ".join(self.stage.config.play.keys), words("editor_help.drum"))
        return [*rows, drum] if is_first else [*rows, ("", "")]
