"""The screens for staff: the menu, calibration, keystone and the sensor view."""
