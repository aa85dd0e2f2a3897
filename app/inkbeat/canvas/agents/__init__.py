"""The agents that propose colours, and simulated visitors to measure them with."""
