"""Rendering ink and paper in pixels. The screen and every export use the same blots."""
