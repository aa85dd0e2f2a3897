"""Taiko charts: notes, timing, file formats, difficulty rules, judging and editing."""
