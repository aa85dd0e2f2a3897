"""The report of learning curves: how fast each colour agent follows a simulated taste."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure

from inkbeat.files import replacing
from inkbeat.ink import DON, KAT, PAPERS
from inkbeat.kiosk.exports.csv_tables import write_csv
from inkbeat.kiosk.store import Store
from inkbeat.simulation.visitors import learning_curve

VISITORS = 100
MOVES = 120
CHANGE_AT = 60
_COLOURS = {"adaptive": DON, "paper": KAT, "random": (0.55, 0.55, 0.58)}


def write(store: Store, folder: Path) -> Iterator[Path]:
    curves = {
        name: learning_curve(name, range(VISITORS), MOVES, CHANGE_AT).mean(axis=1).round(4)
        for name in _COLOURS
    }
    moves = range(1, MOVES + 1)
    ground, text = PAPERS["light"]
    figure = Figure(figsize=(9, 5), dpi=160, facecolor=ground, layout="constrained")
    axes = figure.subplots()
    axes.axvline(CHANGE_AT + 0.5, color=text, linewidth=0.8, linestyle=":")
    axes.text(CHANGE_AT - 1, 0.04, "the favourite changes", color=text, ha="right")
    for name, curve in curves.items():
        axes.plot(moves, curve, color=_COLOURS[name], linewidth=2.2, label=name)
    axes.set(
        title=f"Learning curves, each the mean of {VISITORS} simulated visitors",
        xlabel="Move",
        ylabel="Share of proposals within one step of the favourite",
        xlim=(1, MOVES),
        ylim=(0, 1),
        facecolor=ground,
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right", ncols=3)
    picture = folder / "learning-curves.png"
    with replacing(picture) as temporary:
        figure.savefig(temporary)
    yield picture
    table = zip(moves, *(curve.tolist() for curve in curves.values()), strict=True)
    yield write_csv(folder / "learning-curves.csv", ("move", *curves), table)
