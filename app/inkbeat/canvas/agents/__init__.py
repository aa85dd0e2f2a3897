"""The agents that propose colours and learn a visitor's taste."""
