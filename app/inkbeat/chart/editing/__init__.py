"""A chart being edited: its notes and their authors, its undo history, and its draft format."""
