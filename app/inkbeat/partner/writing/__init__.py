"""From a song analysis to notes: the writer's features, its inference, and choosing figures."""
