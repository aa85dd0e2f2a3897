"""One visitor making one painting, from the first stroke until it is stored."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from inkbeat.activities.painting.pens import Pens
from inkbeat.activities.painting.saving import FinishedPainting, PaintingSaver
from inkbeat.activities.painting.taste_names import taste_name
from inkbeat.canvas.brush import BrushMove
from inkbeat.canvas.prompts import next_prompt
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records

DRAFT_EVERY_S = 1.0


class PaintingEvents(NamedTuple):
    """What happened on the sheet in one frame, for a scene to show and sound."""

    inked: Sequence[BrushMove] = ()
    tastes_named: Sequence[str] = ()


class PaintingActivity:
    """The rules of a painting in progress: when it is saved, has its taste named, and ends."""

    def __init__(
        self,
        store: Store,
        records: Records,
        settings: CanvasSettings,
        now_s: float,
        *,
        resumed: bool = False,
        by_button: bool = False,
        seed: int | None = None,
    ) -> None:
        """`resumed` carries on from the draft. For `by_button`, see `Pens`."""
        self._saver = PaintingSaver(store, records, settings, resumed=resumed, seed=seed)
        self.state, self.is_communal = self._saver.state, self._saver.is_communal
        self.sheet = self.state.sheet
        self.pens = Pens(self.state, by_button=by_button)
        self.tastes: list[list[float]] = [b.agent.taste().tolist() for b in self.sheet.brushes]
        """Each brush's shares of the ten inks. They stand still in a study."""
        self.finished: FinishedPainting | None = None
        self._taste_names: list[str | None] = [None for _ in self.sheet.brushes]
        self._is_saved, self._saved_s = True, now_s

    def update(self, pointers: Sequence[Pointer], now_s: float) -> PaintingEvents:
        """Move on to `now_s`, after `pens` has had this frame's input."""
        if self.finished:
            return PaintingEvents()
        self._saver.follow_staff()
        moves = self.pens.update(pointers, now_s)
        named = self._name_tastes() if moves and not self.state.trial else []
        self._is_saved &= not moves
        if not self._is_saved and now_s - self._saved_s >= DRAFT_EVERY_S:
            self.save_draft(now_s)
        if self.state.moves_left == 0:
            self.finish()
        return PaintingEvents([move for move in moves if move.ink is not None], named)

    def on_button(self, pointer_ids: Collection[int], now_s: float) -> None:
        """Call before any button's action, with the pointers that are over a button."""
        self.pens.on_button(pointer_ids, now_s)
        self._is_saved = False

    def next_prompt(self) -> None:
        self.state.prompt = next_prompt(self.state.prompt)

    def save_draft(self, now_s: float) -> None:
        if not self.finished:
            self._saver.save_draft()
        self._is_saved, self._saved_s = True, now_s

    def finish(self) -> FinishedPainting:
        """Store the painting, once. In a study, the next drawing then waits as a draft."""
        self.finished = self.finished or self._saver.finish()
        return self.finished

    def leave(self) -> None:
        """Store the painting of a visitor who goes without finishing. That also ends a study."""
        if not self.finished:
            self._saver.save_work()

    def _name_tastes(self) -> list[str]:
        """Follow the agents' tastes, and return the colours that have just become favourites."""
        named = []
        for index, brush in enumerate(self.sheet.brushes):
            self.tastes[index], before = brush.agent.taste().tolist(), self._taste_names[index]
            self._taste_names[index] = name = taste_name(self.tastes[index], before)
            if name and name != before and brush.evidence > 0:
                named.append(name)
        return named
