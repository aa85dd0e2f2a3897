"""What passers-by share in communal mode: today's painting, and a taste that builds up slowly."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated

import numpy as np
from pydantic import Field

from inkbeat.canvas.agents.agent import EVEN
from inkbeat.canvas.brush import Brush
from inkbeat.canvas.grid import COLOURS

VISITOR_SHARE = 0.08
"""How much of the shared taste one hand can replace."""
FULL_EVIDENCE = 20.0
"""The deliberate moves after which a hand counts in full."""
STATES_KEPT = 200

Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class CommunalState:
    taste: Annotated[tuple[Share, ...], Field(min_length=COLOURS, max_length=COLOURS)] = tuple(
        EVEN.tolist()
    )
    day: date = date.min
    work_ids: tuple[str, ...] = ()
    """The painting as each of that day's visitors left it, the latest first."""

    def states(self, today: date) -> tuple[str, ...]:
        return self.work_ids if self.day == today else ()

    def after_visit(self, brushes: Iterable[Brush], work_id: str, today: date) -> "CommunalState":
        taste = np.array(self.taste)
        for brush in brushes:
            share = VISITOR_SHARE * min(brush.evidence / FULL_EVIDENCE, 1)
            taste += share * (brush.agent.taste() - taste)
        work_ids = (work_id, *self.states(today))[:STATES_KEPT]
        return replace(self, taste=tuple(taste.tolist()), day=today, work_ids=work_ids)
