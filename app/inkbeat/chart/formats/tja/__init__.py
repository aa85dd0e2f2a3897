"""The `.tja` chart files of Taiko no Tatsujin simulators."""
