"""Finding out what is wrong, and telling staff and systemd."""
