"""Everything on the projector: window, theme, widgets, and one file per scene."""
