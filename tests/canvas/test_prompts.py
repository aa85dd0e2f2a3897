import numpy as np

from inkbeat.canvas.prompts import PROMPTS, next_prompt, outline_dots


def test_the_prompts_go_round_and_their_outlines_lie_on_the_sheet():
    prompt = None
    for expected in PROMPTS:
        prompt = next_prompt(prompt)
        assert prompt == expected
        dots = outline_dots(prompt, 24, 14)
        assert ((dots > 0) & (dots < (24, 14))).all()
        assert np.ptp(dots, axis=0).min() > 7
    assert next_prompt(prompt) is None
