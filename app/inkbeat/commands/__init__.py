"""The commands. Each module has a `register(app)`, and imports its heavy parts only when run."""
