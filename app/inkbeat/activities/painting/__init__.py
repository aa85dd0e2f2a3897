"""The rules and saving of canvas mode: making a painting, and the wall that shows it."""
