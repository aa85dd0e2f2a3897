"""Measuring the model against human charts and against controls."""
