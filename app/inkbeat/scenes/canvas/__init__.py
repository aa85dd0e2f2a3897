"""The scenes of canvas mode: the attract loop, painting, and the finished painting."""
