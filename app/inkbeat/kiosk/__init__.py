"""Upkeep: stored data, the song library, hours, health and the staff console."""
