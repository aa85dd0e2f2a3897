"""Training the listener and the writer."""
