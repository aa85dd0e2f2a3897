"""The scene in which players sign the score board."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from inkbeat.activities.round.initials import LENGTH, InitialsEntry
from inkbeat.activities.round.round import Round
from inkbeat.ink import mix
from inkbeat.kiosk.store import Store
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.scenery.stamps import BLOT
from inkbeat.scenes.taiko.colours import ASH, CHARCOAL, LEAF, PLAYER_COLOURS, SHELL, SUMI
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.gamepads import PAD_KEYS
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, TARGET, TITLE
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.phrases import draw_phrase

_COLUMNS = 9
_GAP = 8


class InitialsScene(Scene):
    """Three letters for the first of the `unsigned` players, and then for the other."""

    role = "chart"
    paints_every_pixel = True
    outlasts_turn = True
    idle_factor = 1.5

    def __init__(
        self,
        context: SceneContext,
        store: Store,
        unsigned: list[tuple[int, Round]],
        then: Callable[[], object],
    ) -> None:
        super().__init__(context)
        (self._player, self._round), *others = unsigned
        assert self._round.score
        self.entry = InitialsEntry(store.scores, self._round.score)
        self._then = partial(context.go, type(self), unsigned=others, then=then) if others else then
        # Many USB drums type the drum keys. Once another letter is typed, it is a keyboard.
        used_keys = any(strike.source == "keys" for strike in self._round.judge.strikes)
        keys = context.config.play.keys_of(self._player) if used_keys else ()
        self._steering = dict(zip(keys, PAD_KEYS, strict=False))
        self._is_drummed = used_keys or self._round.judge.strikes[-1].source == "pad"
        if self._is_drummed:
            context.controls.focus = "A"

    def on_key(self, key: KeyEvent) -> bool:
        if key.chord in self._steering:
            self.context.controls.on_key(key._replace(name=self._steering[key.chord]))
        elif key.name in tuple(ascii_uppercase) and not (key.ctrl or key.alt):
            if key.action == "press":
                self._steering, self._is_drummed = {}, False
                self.context.controls.focus = None
                self.context.sound("choose")
                self._add(key.name)
        else:
            return False
        return True

    def buttons(self) -> list[Button]:
        board = self._board()
        boxes = [box for row in board.rows(3, _GAP) for box in row.columns(_COLUMNS, _GAP)]
        letters = [
            Button(letter, box, partial(self._add, letter), face=partial(self._draw_key, letter))
            for letter, box in zip(ascii_uppercase, boxes, strict=False)
        ]
        erase = Button("erase", boxes[-1], self.entry.erase, hotkeys=("BACKSPACE",))
        erase.face = partial(self._draw_key, "")
        box = Box(board.right - 260, board.y - 290, 260, TARGET + 20)
        done = Button("done", box, self._then, hotkeys=("ESCAPE",), face=self._draw_done)
        done.default, buttons = True, [*letters, erase, done]
        for button in buttons:
            button.shows_focus = True
        return buttons

    def draw(self, painter: Painter) -> None:
        context, board = self.context, self._board()
        x, y, words = board.centre[0], board.y - 208, context.words
        painter.fill_ground(context.area, SUMI)
        key = "booth.initials" if self._round.setup.players == 1 else "booth.initials_of"
        heading = words(key, player=self._player + 1)
        draw_phrase(painter, heading, x, board.y - 410, HEADING, SHELL, weight="Bold")
        painter.text(str(self.entry.score.points), board.x + 150, y, HEADING, LEAF, weight="Bold")
        for slot in range(LENGTH):
            at, letter = x + 240 * (slot - 1), self.entry.letters[slot : slot + 1]
            is_reached = slot <= len(self.entry.letters)
            colour = PLAYER_COLOURS[self._player] if is_reached else CHARCOAL
            BLOT.draw(painter, Box.around(at, y, 280), colour)
            painter.text(letter, at, y, TITLE, SHELL, weight="Bold")
        if self._is_drummed:
            types = any(len(name) == 1 for name in self._steering)
            hint = words("booth.steer_or_type" if types else "booth.steer")
            draw_phrase(painter, hint, x, board.y - 44, BODY, ASH)

    def leave(self) -> None:
        self._round.score = self.entry.save()

    def _board(self) -> Box:
        area, (x, y) = self.context.area, self.context.area.centre
        return Box.around(x, y + 250, min(area.width - 64, 1640), 3 * 160)

    def _add(self, letter: str) -> None:
        if not self.entry.add(letter):
            self.context.sound("refuse")
        if self.entry.is_full and self.context.controls.focus:
            self.context.controls.focus = "done"

    def _draw_key(self, letter: str, painter: Painter, box: Box, hover: float) -> None:
        painter.fill(box, mix(CHARCOAL, LEAF, hover))
        colour = SUMI if hover > 0.5 else SHELL
        if letter:
            painter.text(letter, *box.centre, HEADING, colour, weight="Bold")
        else:
            painter.icon(icons.BACK, *box.centre, 60, colour)

    def _draw_done(self, painter: Painter, box: Box, hover: float) -> None:
        lit = max(hover, 0.7 * self.entry.is_full)
        painter.fill(box, mix(CHARCOAL, LEAF, lit))
        label, colour = self.context.words("stage.done"), SUMI if lit > 0.5 else SHELL
        painter.text(label, *box.centre, HEADING, colour, weight="Bold")
