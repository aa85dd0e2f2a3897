"""Inkbeat: make something with a partner that learns your taste while you watch."""
