"""Decoding, the mixer and its clock, and the built-in songs and sounds."""
