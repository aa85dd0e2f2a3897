"""The grid, the colour agents, and a painting with its strokes."""
