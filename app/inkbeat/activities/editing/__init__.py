"""Editing a chart with the partner."""
