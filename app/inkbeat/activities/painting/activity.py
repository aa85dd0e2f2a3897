"""One visitor making one painting, from the first stroke until it is stored."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from inkbeat.activities.painting.ink_pens import InkPens
from inkbeat.activities.painting.panel_pens import PanelPens
from inkbeat.activities.painting.pens import InkNote
from inkbeat.activities.painting.saving import FinishedPainting, PaintingSaver
from inkbeat.activities.painting.taste_names import BRUSH_NAMING, PANEL_NAMING, FavouriteInk
from inkbeat.canvas.ink_sheet import InkSheet
from inkbeat.canvas.palettes import colour_name
from inkbeat.canvas.prompts import next_prompt
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.hands.pointer import Pointer
from inkbeat.kiosk.store import Store
from inkbeat.kiosk.store.records import Records

DRAFT_EVERY_S = 1.0
GONE_S = 0.8
"""A hand that comes when none has been there for this long may be someone else's."""
FRESH_OFFER_S = 9.0


class PaintingEvents(NamedTuple):
    """What happened on the sheet in one frame, for a scene to show and sound."""

    notes: Sequence[InkNote] = ()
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
        parked: Collection[int] = (),
        size: tuple[int, int] = (1920, 1080),
        seed: int | None = None,
    ) -> None:
        """`resumed` goes on from the draft. `size` is the picture's. For `parked`, see `Pens`."""
        self._saver = PaintingSaver(store, records, settings, size, resumed=resumed, seed=seed)
        self.state, self.is_communal = self._saver.state, self._saver.is_communal
        self.sheet = self.state.sheet
        self.tastes: list[list[float]] = [b.agent.taste().tolist() for b in self.sheet.brushes]
        """Each brush's shares of the ten inks. They stand still in a study."""
        self.finished: FinishedPainting | None = None
        rule = BRUSH_NAMING if isinstance(self.sheet, InkSheet) else PANEL_NAMING
        self._favourites = [FavouriteInk(rule) for _ in self.sheet.brushes]
        self._is_saved, self._saved_s = True, now_s
        self._revision = self.sheet.revision
        self._open(parked, now_s)

    def update(self, pointers: Sequence[Pointer], now_s: float) -> PaintingEvents:
        """Move on to `now_s`, after `pens` has had this frame's input."""
        if self.finished:
            return PaintingEvents()
        self._saver.follow_staff()
        notes = self.pens.update(pointers, now_s)
        self._watch_for_newcomer(pointers, now_s)
        has_changed = bool(notes) or self.sheet.revision != self._revision
        self._revision = self.sheet.revision
        named = self._name_tastes() if has_changed and not self.state.trial else []
        is_drawing = isinstance(self.sheet, InkSheet) and self.sheet.drawing
        self._is_saved &= not (has_changed or is_drawing)
        if not self._is_saved and now_s - self._saved_s >= DRAFT_EVERY_S:
            self.save_draft(now_s)
        if self.state.moves_left == 0:
            self.finish()
        return PaintingEvents(notes, named)

    def on_button(self, pointer_id: int, now_s: float) -> None:
        """Call before any button's action, with the pointer that pressed it, or `KEYBOARD`."""
        self.pens.on_button(pointer_id, now_s)
        self._is_saved = False

    def next_prompt(self) -> None:
        self.state.prompt = next_prompt(self.state.prompt)

    def offers_fresh_sheet(self, now_s: float) -> bool:
        return now_s < self._fresh_until_s

    def hand_over(self) -> None:
        """Remove what the newcomer has added, because they want a sheet of their own."""
        self._end_strokes()
        self.sheet.keep_first(self._strokes_before_newcomer)

    def save_draft(self, now_s: float) -> None:
        if not self.finished:
            self._saver.save_draft()
        self._is_saved, self._saved_s = True, now_s

    def finish(self) -> FinishedPainting:
        """Store the painting, once. In a study, the next drawing then waits as a draft."""
        self._end_strokes()
        self.finished = self.finished or self._saver.finish()
        return self.finished

    def reopen(self, parked: Collection[int], now_s: float) -> None:
        """Take Finish back: the work leaves the store, and the sheet is as it was."""
        if self.finished:
            self._saver.withdraw(self.finished)
        self.finished = None
        self._open(parked, now_s)
        self.save_draft(now_s)

    def leave(self) -> None:
        """Store the painting of a visitor who goes without finishing. That also ends a study."""
        if not self.finished:
            self._end_strokes()
            self._saver.save_work()

    def _open(self, parked: Collection[int], now_s: float) -> None:
        sheet = self.sheet
        self.pens: InkPens | PanelPens = (
            InkPens(sheet, parked)
            if isinstance(sheet, InkSheet)
            else PanelPens(self.state, sheet, parked)
        )
        self._hand_seen_s = now_s
        self._fresh_until_s, self._strokes_before_newcomer = -math.inf, 0

    def _end_strokes(self) -> None:
        if isinstance(self.pens, InkPens):
            self.pens.end_strokes()

    def _watch_for_newcomer(self, pointers: Sequence[Pointer], now_s: float) -> None:
        if not any(pointer.is_hand for pointer in pointers):
            return
        is_own_sheet = not (self.is_communal or self.state.trial)
        if now_s - self._hand_seen_s > GONE_S and self.sheet.strokes and is_own_sheet:
            self._fresh_until_s = now_s + FRESH_OFFER_S
            self._strokes_before_newcomer = len(self.sheet.strokes)
        self._hand_seen_s = now_s

    def _name_tastes(self) -> list[str]:
        """Follow the agents' tastes, and return the colours that have just become favourites."""
        named = []
        for index, brush in enumerate(self.sheet.brushes):
            self.tastes[index], favourite = brush.agent.taste().tolist(), self._favourites[index]
            if favourite.update(self.tastes[index], brush.evidence) and favourite.ink is not None:
                named.append(colour_name(self.sheet.palette[favourite.ink]))
        return named
