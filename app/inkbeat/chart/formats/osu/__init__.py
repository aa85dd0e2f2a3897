"""The `.osu` format of osu!."""
