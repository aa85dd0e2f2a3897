"""What the play, jam and editor scenes share: the look of notes, the drum and the transport."""
