"""Threshold designer adaptation: retraining the partner on what one visitor has charted."""
