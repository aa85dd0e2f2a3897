"""Scoring strikes against a chart. The same chart and strikes always give the same score."""
