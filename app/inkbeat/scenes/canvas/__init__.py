"""The scenes of the canvas: the attract loop, drawing, and the finished painting."""
