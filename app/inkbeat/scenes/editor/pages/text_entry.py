"""Typing one line, on a real keyboard in any layout or on large keys in several scripts."""

from collections.abc import Callable
from functools import partial
from unicodedata import bidirectional

from inkbeat.chart.editing.details import MAX_LENGTH, typed
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor import symbols
from inkbeat.scenes.editor.layout import layout_of
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.gamepads import PAD_KEYS
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, HEADING, TARGET
from inkbeat.ui.widgets.buttons import Button

_ROWS, _COLUMNS, _GAP = 4, 9, 8
_PAGES = (
    "abcdefghijklmnopqrstuvwxyz0123456789",
    ".,!?'\"-_:;/()[]&+*#@~=%$<>^|·…♪☆♡「」、",
    "áàâäãåæçéèêëíìîïñóòôöõøœßúùûüčšžłğış",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєії",
    "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهويءآأإؤئةى",
    "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほっゃゅょ゛゜",
    "まみむめもやゆよらりるれろわをんーぁぃぅぇぉ",
)
_JOINING = {"゛": "\u3099", "゜": "\u309a"}
"""These keys voice the kana before them."""
_KATAKANA = {code: code + ord("ア") - ord("あ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_BUTTON_KEYS = ("ENTER", "ESCAPE", "TAB", "LEFT", "RIGHT", "UP", "DOWN", *PAD_KEYS)


class TextEntry:
    """A whole page: the line, with Clear and OK beside it, over the keys."""

    def __init__(
        self, context: SceneContext, label: str, text: str, on_done: Callable[[], None]
    ) -> None:
        self.text = text
        self._context, self._label, self._on_done = context, label, on_done
        self._page, self._is_shifted = 0, False

    def on_key(self, key: KeyEvent) -> bool:
        """Keep the keys that type from the buttons, as Space and the drum keys would press them."""
        if key.name == "BACKSPACE" and key.action != "release":
            self.text = "" if key.ctrl else self.text[:-1]
        return key.name not in _BUTTON_KEYS

    def on_text(self, text: str) -> None:
        self._context.sound("hover" if len(self.text) < MAX_LENGTH else "refuse")
        self.text, self._context.controls.focus = typed(self.text, text), None

    def buttons(self) -> list[Button]:
        words, ink = self._context.words, self._context.theme.text
        top, keys, bottom = self._boxes()
        boxes = (box for row in keys.rows(_ROWS, _GAP) for box in row.columns(_COLUMNS, _GAP))
        letters = [
            Button(f"key_{it}", box, partial(self._press, it), face=partial(self._draw_key, it))
            for it, box in zip(_PAGES[self._page], boxes, strict=False)
        ]
        shift, earlier, later, *space, erase = bottom.columns(_COLUMNS, _GAP)
        space_box = space[0]._replace(width=space[-1].right - space[0].x)
        left, right = top._replace(width=TARGET), top._replace(x=top.right - TARGET, width=TARGET)
        done = Button("ok", right, self._on_done, words("editor.close"), icons.CHECK, ("ESCAPE",))
        done.accent, done.default = ink, True
        shifted = ink if self._is_shifted else None
        return [
            *letters,
            Button("shift", shift, self._toggle_shift, icon=symbols.SHIFT, accent=shifted),
            self._page_button("earlier_keys", earlier, -1),
            self._page_button("later_keys", later, 1),
            Button("space", space_box, partial(self._press, " "), words("keys.space")),
            Button("erase", erase, self._erase, icon=icons.BACKSPACE),
            Button("clear", left, self._clear, words("editor_details.clear"), icons.CROSS),
            done,
        ]

    def draw(self, painter: Painter) -> None:
        theme, top = self._context.theme, self._boxes()[0]
        (x, y), width, shown = top.centre, top.width - 2 * TARGET - 80, self.text
        while text_width(shown, HEADING) > width:
            shown = "…" + shown[2:]
        left = x - text_width(shown, HEADING) / 2
        painter.text(self._label, x, top.y + 16, BODY, theme.muted, max_width=width)
        painter.text(shown, left, y + 28, HEADING, theme.text, align="left")
        runs_left = bidirectional(self.text[:1] or " ") in ("R", "AL")
        painter.fill(Box(left - 8 if runs_left else 2 * x - left + 4, y - 6, 4, 68), theme.muted)
        painter.fill(Box.around(x, top.bottom + 4, width, 2), theme.outline)

    def _boxes(self) -> tuple[Box, Box, Box]:
        """Return the top row, the letters and the bottom row."""
        layout = layout_of(self._context.area)
        width, height = _COLUMNS * (TARGET + _GAP) - _GAP, _ROWS * (TARGET + _GAP) - _GAP
        top = layout.top_row._replace(x=layout.top_row.centre[0] - width / 2, width=width)
        bottom = top._replace(y=layout.targets.y)
        return top, Box(top.x, (top.bottom + bottom.y - height) / 2, width, height), bottom

    def _page_button(self, name: str, box: Box, step: int) -> Button:
        page = (self._page + step) % len(_PAGES)

        def turn() -> None:
            self._page, self._is_shifted = page, False

        return Button(name, box, turn, _PAGES[page][:3], icons.RIGHT if step > 0 else icons.LEFT)

    def _cased(self, letter: str) -> str:
        """Shift gives a capital, or katakana. The capital of ß would be two letters."""
        shifted = letter.upper().translate(_KATAKANA)
        return shifted if self._is_shifted and len(shifted) == 1 else letter

    def _press(self, letter: str) -> None:
        self.text = typed(self.text, _JOINING.get(letter) or self._cased(letter))
        self._is_shifted &= not letter.islower()  # Katakana stays on for the whole word.

    def _toggle_shift(self) -> None:
        self._is_shifted = not self._is_shifted

    def _erase(self) -> None:
        self.text = self.text[:-1]

    def _clear(self) -> None:
        self.text = ""

    def _draw_key(self, letter: str, painter: Painter, box: Box, hover: float) -> None:
        theme = self._context.theme
        if hover > 0.01:
            painter.box(box, theme.hovered(1), hover, radius=CORNER)
        painter.text(self._cased(letter), *box.centre, HEADING, theme.text)
