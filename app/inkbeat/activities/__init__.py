"""The state and rules of a visit and of what visitors do in it. Nothing here uses OpenGL."""
