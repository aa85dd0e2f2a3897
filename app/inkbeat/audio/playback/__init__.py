"""The inside of `Mixer`: the song clock, and the process that feeds the sound card."""
