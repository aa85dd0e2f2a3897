"""The chart editor, and the study that runs in it."""
