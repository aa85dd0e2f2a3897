"""Retraining the writer on one designer, and the search for how best to do it."""
