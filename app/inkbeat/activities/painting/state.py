"""The state of a painting in progress, and the draft from which it resumes after a restart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from inkbeat.activities.study.canvas import CanvasTrial
from inkbeat.canvas import make_agent
from inkbeat.canvas.brush import BrushMove
from inkbeat.canvas.painting import Painting
from inkbeat.canvas.prompts import PROMPTS
from inkbeat.canvas.settings import CanvasSettings
from inkbeat.canvas.sheet import BrushSample, Sheet
from inkbeat.canvas.stored import decode, encode

MAX_BRUSHES = 2


@dataclass(frozen=True)
class PaintingDraft:
    """An unfinished painting with what its agents have learned. Its fields are stored keys."""

    painting: Painting
    """The visitor's own strokes."""
    agent_name: str = ""
    memories: tuple[list[float], ...] = ()
    evidence: tuple[float, ...] = ()
    """These two have an entry for each brush."""
    prompt: str | None = None
    trial: CanvasTrial | None = None

    def to_bytes(self) -> bytes:
        return encode(self, "draft")

    @classmethod
    def from_bytes(cls, data: bytes) -> "PaintingDraft":
        return decode(data, "draft", cls)


class PaintingState:
    """The sheet of one drawing, with its agents, its prompt and its study trial."""

    def __init__(
        self,
        settings: CanvasSettings,
        seed: int,
        *,
        background: Painting | None = None,
        shared_taste: Sequence[float] | None = None,
        trial: CanvasTrial | None = None,
        draft: PaintingDraft | None = None,
        log: Callable[[dict[str, object]], object] = lambda row: None,
    ) -> None:
        """`background` is the communal painting. `log` takes each row of a study's `trial`."""
        if draft:
            size = {"columns": draft.painting.columns, "rows": draft.painting.rows}
            settings = settings.model_copy(update=size)
        self.settings, self.trial, self._log = settings, trial, log
        self.agent_name = trial.agent_name(settings.agent) if trial else settings.agent
        self.prompt = draft.prompt if draft and draft.prompt in PROMPTS else None
        brush_count = MAX_BRUSHES if settings.two_hands and not trial else 1
        agents = [
            make_agent(self.agent_name, MAX_BRUSHES * seed + index, paper=settings.paper)
            for index in range(brush_count)
        ]
        memories = draft.memories if draft and draft.agent_name == self.agent_name else ()
        for index, agent in enumerate(agents):
            if shared_taste:
                agent.start_from(np.array(shared_taste))
            if index < len(memories) and len(memories[index]) == len(agent.memory()):
                agent.recall(memories[index])
        self.sheet = Sheet(
            settings, agents, background=background, strokes=draft.painting.strokes if draft else ()
        )
        saved_evidence = draft.evidence if draft else ()
        for brush, evidence in zip(self.sheet.brushes, saved_evidence, strict=False):
            brush.evidence = evidence

    @property
    def moves_left(self) -> int | None:
        """How many moves a study drawing has to go; outside a study there is no limit."""
        return max(self.settings.study.moves - self.trial.moves, 0) if self.trial else None

    def point(self, brush_index: int, sample: BrushSample, now_s: float) -> list[BrushMove]:
        """Move a brush as `Sheet.point` does. In a study, log its moves and stop at the limit."""
        if self.moves_left == 0:
            return []
        moves = self.sheet.point(brush_index, sample, now_s, max_moves=self.moves_left)
        if self.trial:
            for move in moves:
                time_ms = self.sheet.elapsed_ms(now_s)
                self._log(self.trial.log(move, self.agent_name, sample.strength, time_ms))
        return moves

    def draft(self) -> PaintingDraft:
        brushes = self.sheet.brushes
        return PaintingDraft(
            Painting(*self.sheet.grid, tuple(self.sheet.strokes)),
            self.agent_name,
            tuple(brush.agent.memory() for brush in brushes),
            tuple(brush.evidence for brush in brushes),
            self.prompt,
            self.trial,
        )
