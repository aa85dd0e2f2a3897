"""The booth: choosing a song, learning to drum, playing, and the results."""
