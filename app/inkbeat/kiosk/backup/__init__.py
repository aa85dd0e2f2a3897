"""Backing up the data folder, and restoring it."""
