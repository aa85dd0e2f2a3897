"""The `.tja` format of taiko simulators."""
