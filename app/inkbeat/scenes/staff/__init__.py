"""The scenes for staff: the menu, hand and latency calibration, keystone and the sensor view."""
