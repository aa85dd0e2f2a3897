"""From a hearing to notes: what the writer reads, and how its odds become a chart."""
