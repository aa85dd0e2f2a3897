"""Long runs, kills and faults."""
