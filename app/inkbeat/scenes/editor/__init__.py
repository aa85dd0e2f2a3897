"""The chart editor's scenes, and those of the study that runs in it."""
