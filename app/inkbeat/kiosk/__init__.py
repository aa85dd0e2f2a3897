"""Unattended running: stored data, songs, settings, exports, health, backups and USB sticks."""
