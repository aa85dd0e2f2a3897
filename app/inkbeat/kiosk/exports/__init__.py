"""Exporting stored works and tables as files."""
