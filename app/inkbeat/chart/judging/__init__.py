"""What timed strikes on a drum are worth. The same chart and strikes always give the same score."""
