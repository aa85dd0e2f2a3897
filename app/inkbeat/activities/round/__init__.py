"""A round, which is one play of a chart, and what leads to it: the choice, lesson and latency."""
