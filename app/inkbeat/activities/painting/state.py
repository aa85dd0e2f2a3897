"""One visitor's time at the easel, and the draft from which it resumes after a restart."""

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

HANDS = 2


@dataclass(frozen=True)
class PaintingDraft:
    painting: Painting
    """The visitor's own strokes."""
    agent_name: str = ""
    memories: tuple[list[float], ...] = ()
    evidence: tuple[float, ...] = ()
    prompt: str | None = None
    trial: CanvasTrial | None = None

    def to_bytes(self) -> bytes:
        return encode(self, "draft")

    @classmethod
    def from_bytes(cls, data: bytes) -> "PaintingDraft":
        return decode(data, "draft", cls)


class PaintingState:
    def __init__(
        self,
        settings: CanvasSettings,
        seed: int,
        *,
        ground: Painting | None = None,
        shared_taste: Sequence[float] | None = None,
        trial: CanvasTrial | None = None,
        draft: PaintingDraft | None = None,
        log: Callable[[dict[str, object]], object] = lambda row: None,
    ) -> None:
        """`ground` is the communal painting. `log` takes each row of a study's `trial`."""
        if draft:
            size = {"columns": draft.painting.columns, "rows": draft.painting.rows}
            settings = settings.model_copy(update=size)
        self.settings, self.trial, self._log = settings, trial, log
        self.agent_name = trial.agent_name(settings.agent) if trial else settings.agent
        self.prompt = draft.prompt if draft and draft.prompt in PROMPTS else None
        hands = HANDS if settings.two_hands and not trial else 1
        agents = [
            make_agent(self.agent_name, HANDS * seed + hand, paper=settings.paper)
            for hand in range(hands)
        ]
        memories = draft.memories if draft and draft.agent_name == self.agent_name else ()
        for hand, agent in enumerate(agents):
            if shared_taste:
                agent.start_from(np.array(shared_taste))
            if hand < len(memories) and len(memories[hand]) == len(agent.memory()):
                agent.recall(memories[hand])
        self.easel = Sheet(
            settings,
            agents,
            ground=ground,
            strokes=draft.painting.strokes if draft else (),
        )
        for brush, evidence in zip(
            self.easel.brushes, draft.evidence if draft else (), strict=False
        ):
            brush.evidence = evidence

    @property
    def moves_left(self) -> int | None:
        """How many moves a study drawing has to go; outside a study there is no limit."""
        return max(self.settings.study.moves - self.trial.moves, 0) if self.trial else None

    def point(self, hand: int, sample: BrushSample, now_s: float) -> list[BrushMove]:
        if self.moves_left == 0:
            return []
        moves = self.easel.point(hand, sample, now_s, most=self.moves_left)
        if self.trial:
            for move in moves:
                time_ms = self.easel.elapsed_ms(now_s)
                self._log(self.trial.log(move, self.agent_name, sample.level, time_ms))
        return moves

    def draft(self) -> PaintingDraft:
        brushes = self.easel.brushes
        return PaintingDraft(
            Painting(self.settings.columns, self.settings.rows, tuple(self.easel.strokes)),
            self.agent_name,
            tuple(brush.agent.memory() for brush in brushes),
            tuple(brush.evidence for brush in brushes),
            self.prompt,
            self.trial,
        )
