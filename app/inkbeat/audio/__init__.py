"""Decoding, the mixer and its clock, and the built-in songs and sounds."""

SAMPLE_RATE = 48_000
"""Of every decoded song, every synthesised sound and the output stream."""
