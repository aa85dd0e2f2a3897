"""The editor's lane, along which the notes scroll."""
