"""Simulated visitors and hands, and the harness that runs the real scenes for them."""
