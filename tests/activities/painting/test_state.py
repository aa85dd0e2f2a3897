from datetime import date

import numpy as np
import pytest

from inkbeat.activities.painting.communal import CommunalState
from inkbeat.activities.painting.state import PaintingDraft, PaintingState
from inkbeat.activities.study.canvas import CanvasTrial
from inkbeat.canvas.grid import DIRECT, neighbour
from inkbeat.canvas.prompts import PROMPTS, next_prompt, outline_dots
from inkbeat.canvas.settings import CanvasSettings, StudySettings
from inkbeat.canvas.sheet import BrushSample


def follow_colour(sitting, hand, favourite, moves=30):
    brush = sitting.easel.brushes[hand]
    sitting.point(hand, BrushSample(12.5, 7.5), 0)
    for number in range(1, moves):
        slot = min(DIRECT, key=lambda slot: abs(brush.offer[slot] - favourite))
        column, row = neighbour(brush.panel, slot)
        sitting.point(hand, BrushSample(column + 0.5, row + 0.5), number / 2)


@pytest.mark.parametrize("agent", ["adaptive", "paper", "random"])
def test_a_draft_brings_back_the_ink_and_both_hands_tastes(agent):
    settings = CanvasSettings(agent=agent)
    before = PaintingState(settings, 1)
    follow_colour(before, 0, 1)
    follow_colour(before, 1, 8)
    before.prompt = "boat"
    after = PaintingState(settings, 2, draft=PaintingDraft.from_bytes(before.draft().to_bytes()))
    assert (after.easel.visible, after.prompt) == (before.easel.visible, "boat")
    for old, new in zip(before.easel.brushes, after.easel.brushes, strict=True):
        assert new.agent.taste() == pytest.approx(old.agent.taste())
    after.point(0, BrushSample(12.5, 7.5), 0)
    assert after.easel.painting().dabs()[-1] == after.easel.visible[12, 7]


def test_a_draft_outlives_a_change_of_grid_and_agent():
    before = PaintingState(CanvasSettings(), 1)
    follow_colour(before, 0, 1)
    after = PaintingState(CanvasSettings(agent="paper", columns=5, rows=5), 2, draft=before.draft())
    assert after.easel.painting() == before.easel.painting()


def test_the_shared_taste_builds_slowly_and_seeds_a_newcomer():
    commons, today = CommunalState(), date(2027, 1, 2)
    reds = []
    for visit in range(20):
        sitting = PaintingState(CanvasSettings(), visit, shared_taste=commons.taste)
        follow_colour(sitting, 0, 9)
        commons = commons.after_visit(sitting.easel.brushes, str(visit), today)
        reds.append(sum(commons.taste[8:]))
    assert reds[0] < 0.3 < 0.7 < reds[-1]
    newcomer = PaintingState(CanvasSettings(), 99, shared_taste=commons.taste)
    assert (
        np.array([newcomer.easel.brushes[0].agent.propose() for _ in range(40)]) >= 8
    ).mean() > 0.35
    follow_colour(newcomer, 0, 0)
    assert newcomer.easel.brushes[0].agent.taste()[:2].sum() > 0.7
    assert commons.states(today)[0] == "19"
    assert commons.states(date(2027, 1, 3)) == ()


def test_a_study_is_two_random_drawings_then_two_adaptive_each_cut_at_its_limit():
    settings = CanvasSettings(study=StudySettings(enabled=True, moves=10))
    trial, rows = CanvasTrial(participant=1), []
    while trial:
        sitting = PaintingState(settings, 0, trial=trial, log=rows.append)
        for number, x in enumerate((0.5, 7.5, 20.5, 3.5)):
            sitting.point(0, BrushSample(x, 3.5), number)
        assert (sitting.moves_left, len(sitting.easel.visible)) == (0, 11)
        trial = trial.following()
    assert [row["agent"] for row in rows[::11]] == ["random", "random", "adaptive", "adaptive"]
    assert [row["move_number"] for row in rows[:11]] == list(range(11))
    assert all(row["ink"] == row["offer_right"] for row in rows if row["move"] == "right")


def test_the_prompts_go_round_and_their_outlines_lie_on_the_sheet():
    prompt = None
    for expected in PROMPTS:
        prompt = next_prompt(prompt)
        assert prompt == expected
        dots = outline_dots(prompt, 24, 14)
        assert ((dots > 0) & (dots < (24, 14))).all()
        assert np.ptp(dots, axis=0).min() > 7
    assert next_prompt(prompt) is None
