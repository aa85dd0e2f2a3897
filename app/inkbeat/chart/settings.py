"""Settings of the rhythm game."""


from inkbeat.section import Section


class PlaySettings(Section):
    """Playing a chart."""

    keys: tuple[str, str, str, str] = ("D", "F", "J", "K")
    """The drum keys: left kat, left don, right don, right kat."""
