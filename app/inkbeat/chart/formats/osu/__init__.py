"""osu!taiko's `.osu` chart files."""
