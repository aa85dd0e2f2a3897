"""What the booth, Jam and the editor share: the look of notes, the drum, and a take."""
