"""Saving the partner's idea of a visitor under a name, and loading it on a later visit."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from inkbeat.activities.styles import OwnStyles
from inkbeat.kiosk.store import Store
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.scenes.context import SceneContext
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, MARGIN, TARGET, TITLE, mix
from inkbeat.ui.widgets.buttons import Button

MAX_NAME_LENGTH = 10
_COLUMNS = 9
_GAP = 8
_KEYS_WIDTH = _COLUMNS * (TARGET + _GAP) - _GAP
_ERASE = icons.Icon(
    (
        ((-0.9, 0), (-0.4, -0.6), (0.85, -0.6), (0.85, 0.6), (-0.4, 0.6), (-0.9, 0)),
        ((-0.05, -0.22), (0.39, 0.22)),
        ((0.39, -0.22), (-0.05, 0.22)),
    )
)


class StylePanel:
    """Covers its scene while `is_open`. Names are spelt, never listed, as strangers write them."""

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        adaptation: Adaptation,
        on_load: Callable[[], object] | None = None,
    ) -> None:
        """`on_load` is called once the retraining on a loaded style has begun."""
        self.context, self._store, self._adaptation = context, store, adaptation
        self.is_open = False
        self.name = ""
        self._on_load = on_load
        self._own = context.visit.state(OwnStyles)
        self._saved: set[str] = set()

    def open(self) -> None:
        self._saved = set(self._store.styles.names())
        self.name = self._own.names[-1] if self._own.names else ""
        self.is_open, self.context.controls.focus = True, None

    def close(self) -> None:
        self.is_open, self.context.controls.focus = False, None

    def on_key(self, key: KeyEvent) -> bool:
        """Type. Keys that it does not take go to its buttons."""
        if key.action == "release" or key.ctrl or key.alt:
            return False
        if key.name == "BACKSPACE":
            self._erase()
        elif len(key.name) == 1 and key.name in ascii_uppercase + digits:
            self._type(key.name)
        else:
            return False
        self.context.sound("hover")
        self.context.controls.focus = None
        return True

    def buttons(self) -> list[Button]:
        words, area, ink = self.context.words, self.context.area, self.context.theme.text
        keys = Box(area.centre[0] - _KEYS_WIDTH / 2, 412, _KEYS_WIDTH, 3 * TARGET + 2 * _GAP)
        *boxes, last = (box for row in keys.rows(3, _GAP) for box in row.columns(_COLUMNS, _GAP))
        exists, is_own = self.name in self._saved, self.name in self._own.names
        can_save = bool(self.name) and self._adaptation.can_save_style
        row = Box(keys.x, area.height - MARGIN - TARGET, keys.width, TARGET).columns(4, 24)
        save = Button("style_save", row[3], self._save, words("styles.save"), icons.CHECK)
        save.enabled = can_save and (is_own or not exists)
        load = Button("style_load", row[2], self._load, words("styles.load"), icons.SPARK)
        load.enabled = exists
        main = save if save.enabled else load
        main.default, main.accent = True, ink if main.enabled else None
        back = Button("style_back", row[0], self.close, words("stage.back"), icons.BACK)
        back.hotkeys = ("ESCAPE",)
        delete = Button("style_delete", row[1], self._delete, words("styles.delete"), icons.CROSS)
        letters = [
            Button(f"letter_{it}", box, partial(self._type, it), face=partial(self._draw_key, it))
            for it, box in zip(ascii_uppercase, boxes, strict=True)
        ]
        erase = Button("style_erase", last, self._erase, icon=_ERASE, enabled=bool(self.name))
        return [*letters, erase, back, *[delete] * (exists and is_own), load, save]

    def draw(self, painter: Painter) -> None:
        """Paint the whole picture, so the scene need not paint its own."""
        theme, words, area = self.context.theme, self.context.words, self.context.area
        x = area.centre[0]
        painter.layer()
        painter.fill(area, theme.background)
        painter.text(
            words("styles.heading"), x, 96, HEADING, theme.text, 1 - self.context.notice_alpha
        )
        # Letter by letter, so that each new name does not need a new picture.
        left = x - sum(text_width(letter, TITLE, "Light") + 8 for letter in self.name) / 2
        for letter in self.name:
            painter.text(letter, left, 228, TITLE, theme.text, weight="Light", align="left")
            left += text_width(letter, TITLE, "Light") + 8
        if len(self.name) < MAX_NAME_LENGTH:
            painter.fill(Box(left + 4, 178, 4, 100), theme.muted)
        painter.fill(Box.around(x, 300, 900, 2), theme.outline)
        painter.text(self._advice(), x, 352, BODY, theme.muted, max_width=area.width - 2 * MARGIN)

    def _advice(self) -> str:
        can_save = self._adaptation.can_save_style
        if self.name not in self._saved:
            key = "new" if can_save else "nothing_yet"
        else:
            key = "yours" if self.name in self._own.names else "taken" if can_save else "found"
        return self.context.words(f"styles.{key}")

    def _draw_key(self, letter: str, painter: Painter, box: Box, hover: float) -> None:
        theme = self.context.theme
        if hover > 0.01:
            painter.box(box, mix(theme.surface, theme.outline, 0.55), hover, radius=CORNER)
        painter.text(letter, *box.centre, LARGE + 12, theme.text)

    def _type(self, letter: str) -> None:
        self.name = (self.name + letter)[:MAX_NAME_LENGTH]

    def _erase(self) -> None:
        self.name = self.name[:-1]

    def _save(self) -> None:
        self._store.styles.save(self.name, self._adaptation.dump_style())
        self._own.names.append(self.name)
        self._close_with("saved")

    def _load(self) -> None:
        saved = self._store.styles.load(self.name)
        self._own.names.append(self.name)
        if not (saved and self._adaptation.load_style(saved.data)):
            self.context.notify(self.context.words("styles.damaged"))
            return
        self._close_with("loaded")
        if self._on_load:
            self._on_load()

    def _delete(self) -> None:
        self._store.styles.discard(self.name)
        self._own.names = [name for name in self._own.names if name != self.name]
        self._close_with("deleted")

    def _close_with(self, key: str) -> None:
        self.context.notify(self.context.words(f"styles.{key}", name=self.name))
        self.close()
