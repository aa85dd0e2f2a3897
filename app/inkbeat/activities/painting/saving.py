"""Opening a sitting from what is stored, and storing what comes of it."""

import logging
import random
from datetime import date
from functools import partial

from inkbeat.activities.painting.communal import CommunalState
from inkbeat.activities.painting.state import PaintingDraft, PaintingState
from inkbeat.activities.study.canvas import STUDY_NAME, CanvasTrial
from inkbeat.canvas.painting import Painting
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.errors import InputError
from inkbeat.kiosk.store import Store, Work
from inkbeat.kiosk.store.records import Records

log = logging.getLogger(__name__)

DRAFT_NAME = "canvas"


class PaintingSaver:
    def __init__(
        self,
        store: Store,
        records: Records,
        settings: CanvasSettings,
        *,
        resumed: bool,
        seed: int | None = None,
    ) -> None:
        self._store = store
        draft = self._load_draft()
        if draft and not resumed:
            # Its visitor has gone without the visit ending, so it is finished for them.
            if draft.painting.strokes:
                self._store.works.add("painting", draft.painting.to_bytes())
            self._store.drafts.discard(DRAFT_NAME)
            draft = None
        trial = draft.trial if draft else None
        if settings.study.enabled and not draft:
            trial = CanvasTrial(self._store.study.next_participant(STUDY_NAME))
        is_communal = settings.communal and not trial
        self._commons = records.get("communal-taste", CommunalState) if is_communal else None
        commons = (self._commons.value or CommunalState()) if self._commons else None
        self.ground_id, ground = self._todays_painting(commons) if commons else (None, None)
        self.sitting = PaintingState(
            settings,
            random.getrandbits(32) if seed is None else seed,
            ground=ground,
            shared_taste=commons.taste if commons else None,
            trial=trial,
            draft=draft,
            log=partial(self._store.study.add, STUDY_NAME, trial.participant if trial else 0),
        )

    @property
    def is_communal(self) -> bool:
        return self._commons is not None

    def save_draft(self) -> None:
        self._store.drafts.save(DRAFT_NAME, self.sitting.draft().to_bytes())

    def follow_wall(self) -> None:
        """Take the communal painting back to its latest state that staff have not hidden."""
        if self._commons:
            ground_id, ground = self._todays_painting(self._commons.value or CommunalState())
            if ground_id != self.ground_id:
                self.ground_id = ground_id
                self.sitting.easel.set_ground(ground)

    def hang(self) -> Work | None:
        """Store the painting, unless the visitor added nothing, and drop the draft."""
        easel, work = self.sitting.easel, None
        if easel.strokes:
            work = self._store.works.add("painting", easel.painting().to_bytes())
            if self._commons:
                before = self._commons.value or CommunalState()
                self._commons.save(before.after_visit(easel.brushes, work.id, date.today()))
        self._store.drafts.discard(DRAFT_NAME)
        return work

    def lay_out_next_drawing(self) -> bool:
        """If a study has another drawing to go, leave a blank draft for it, and return True."""
        sitting = self.sitting
        following = sitting.trial and sitting.trial.following()
        if following:
            blank = Painting(sitting.settings.columns, sitting.settings.rows)
            self._store.drafts.save(DRAFT_NAME, PaintingDraft(blank, trial=following).to_bytes())
        return following is not None

    def _load_draft(self) -> PaintingDraft | None:
        saved = self._store.drafts.load(DRAFT_NAME)
        try:
            return PaintingDraft.from_bytes(saved.data) if saved else None
        except InputError as error:
            log.warning("The canvas starts blank, because %s.", error)
            return None

    def _todays_painting(self, commons: CommunalState) -> tuple[str | None, Painting | None]:
        for work_id in commons.states(date.today()):
            work = self._store.works.get(work_id)
            if (
                work
                and work.state != "hidden"
                and (painting := load_painting(self._store, work_id))
            ):
                return work_id, painting
        return None, None


def load_painting(store: Store, work_id: str) -> Painting | None:
    """Return a stored painting, or None if it has been deleted or is damaged."""
    try:
        return Painting.from_bytes(store.works.data(work_id) or b"")
    except InputError:
        return None
