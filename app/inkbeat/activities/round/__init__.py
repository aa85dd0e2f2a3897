"""A round: one play of a chart."""
