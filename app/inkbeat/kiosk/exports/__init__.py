"""Stored works and tables as files that people can keep."""
