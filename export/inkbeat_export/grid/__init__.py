"""Training and evaluation of the beat grid's network."""
