"""Presets of sampling variety: 0 writes the likeliest notes, and 1 samples from the model."""

VARIETY = 0.2
REROLL_VARIETY = 0.55
