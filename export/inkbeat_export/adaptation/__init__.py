"""Retraining the writer on one designer's notes, and the search for its hyperparameters."""
