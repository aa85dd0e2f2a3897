"""osu!'s star rating of a chart's difficulty."""

from itertools import groupby

from inkbeat.chart.model import Chart, ChartSet

_LONGEST_STREAK = 5000


def is_quick_to_rate(chart: Chart) -> bool:
    """Say whether `star_rating` would return soon.

    rosu-pp's time grows with the square of each streak of one colour: minutes for 100,000.
    """
    colours = (note.kind.is_kat for note in chart.notes if note.kind.is_hit)
    return sum(len(list(streak)) ** 2 for _, streak in groupby(colours)) <= _LONGEST_STREAK**2


def star_rating(chart: Chart) -> float:
    """Return the stars that osu! gives the chart as Inkbeat exports it."""
    from rosu_pp_py import Beatmap, Difficulty

    from inkbeat.chart.formats.osu.write import osu_text

    beatmap = Beatmap(content=osu_text(ChartSet("", "", ()), chart))
    return Difficulty().calculate(beatmap).stars
