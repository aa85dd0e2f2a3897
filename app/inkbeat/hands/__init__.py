"""Hand sources, calibration and smoothing, turned into pointer, dwell and drum events."""
