"""Copying to and from a USB stick."""
