"""The scenes of the rhythm game: choosing a song, the lesson, playing, and the results."""
