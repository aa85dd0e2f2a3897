"""A chart being edited: its notes and their authors, its history, and its stored draft."""
