"""osu!'s own measure of how hard a chart is."""

from inkbeat.chart.model import Chart, ChartSet


def star_rating(chart: Chart) -> float:
    """Return the stars that osu! gives the chart as Inkbeat exports it."""
    from rosu_pp_py import Beatmap, Difficulty

    from inkbeat.chart.formats.osu_writer import osu_text

    beatmap = Beatmap(content=osu_text(ChartSet("", "", ()), chart))
    return Difficulty().calculate(beatmap).stars
