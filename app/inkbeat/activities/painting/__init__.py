"""Making a painting, and showing it on the wall."""
