"""The report of the chart study: a CSV file, the paper's tables and tests, and its box plot."""

import math
import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from inkbeat.activities.study.chart import COUNTS, MEASURES, QUESTIONS, STUDY_NAME
from inkbeat.files import replacing, write_durably
from inkbeat.ink import DON, KAT, PAPERS
from inkbeat.kiosk.exports.csv_tables import write_csv
from inkbeat.kiosk.store import Store
from inkbeat.partner.recipe import Strategy

_COLUMNS = ("order", "strategy", "song", "work", *MEASURES, *COUNTS)
_MIN_VALUES = 3
_TITLES = {
    "minutes": "Minutes spent",
    "passes": "Passes to the AI",
    "human_kept": "Share of human notes kept",
    "ai_kept": "Share of AI notes kept",
    "pattern_score": "Overall Pattern Score",
    "learnt_better": "Learnt better",
    "more_frustrating": "More frustrating",
    "higher_quality": "Higher quality",
    "enjoyed_most": "Enjoyed most",
}


class StudyParticipant(NamedTuple):
    """One participant's logged charts and answers."""

    number: int
    charts: dict[str, dict[str, Any]]
    """By strategy."""
    answers: dict[str, str]
    """The strategy chosen, by question. Empty for someone who left before the end."""

    @property
    def compared(self) -> tuple[str, ...]:
        return tuple(name for name in get_args(Strategy) if name in self.charts)


def write(store: Store, folder: Path) -> Iterator[Path]:
    if not (people := participants(store)):
        return
    rows = (
        [
            person.number,
            *map(chart.get, _COLUMNS),
            *(int(person.answers[each] == name) if person.answers else None for each in QUESTIONS),
        ]
        for person in people
        for name, chart in person.charts.items()
    )
    yield write_csv(folder / "chart-study.csv", ("participant", *_COLUMNS, *QUESTIONS), rows)
    finished = [person for person in people if person.answers and len(person.charts) == 2]
    groups = [
        [person for person in finished if person.compared == pair]
        for pair in dict.fromkeys(person.compared for person in finished)
    ]
    head = f"Participants who finished: {len(finished)} of {len(people)}. Only they are counted."
    lines = ["# Chart study", "", head, *(line for group in groups for line in _tables(group))]
    write_durably(tables := folder / "chart-study.md", "\n".join([*lines, ""]).encode())
    yield tables
    if groups:
        yield _box_plot(groups, folder / "chart-study.png")


def participants(store: Store) -> list[StudyParticipant]:
    people = []
    for number, logged in groupby(store.study.rows(STUDY_NAME), lambda row: row.participant):
        rows = [row.fields for row in logged]
        charts = {row["strategy"]: row for row in rows if "strategy" in row}
        answers: dict[str, str] = next((row for row in reversed(rows) if QUESTIONS[0] in row), {})
        people.append(StudyParticipant(number, charts, answers))
    return people


def _tables(people: Sequence[StudyParticipant]) -> Iterator[str]:
    one, other = people[0].compared
    yield from ("", f"## {one} against {other}, n = {len(people)}", "")
    yield from _head("Mean ± SD", one, other, "Shapiro–Wilk p", "Mann–Whitney U", "p")
    for measure in MEASURES:
        both = _values(people, measure)
        normal = " / ".join(_number(_test(stats.shapiro, each).pvalue) for each in both)
        ranks = _test(stats.mannwhitneyu, *both)
        yield _row(_TITLES[measure], *map(_mean, both), normal, *map(_number, ranks))
    ours, theirs = _values(people, "pattern_score")
    paired = _test(stats.ttest_rel, ours, theirs, alternative="greater")
    if math.isfinite(paired.statistic):
        yield ""
        yield (
            f"Paired t-test that {one} has the higher Overall Pattern Score: "
            f"t({len(ours) - 1}) = {_number(paired.statistic)}, p = {_number(paired.pvalue)}, "
            f"95% CI of the difference ({_number(paired.confidence_interval().low)}, ∞)."
        )
    yield ""
    yield from _head("Ranked first", one, other, "Mann–Whitney U", "p", "Sign test p")
    for question in QUESTIONS:
        chose = np.array([person.answers[question] == one for person in people], float)
        votes, ranks = int(chose.sum()), _test(stats.mannwhitneyu, chose, 1 - chose)
        sign = stats.binomtest(votes, len(people)).pvalue
        yield _row(_TITLES[question], votes, len(people) - votes, *map(_number, (*ranks, sign)))
    yield ""
    yield (
        "Mann–Whitney tests are two-sided. They take each person's two rankings as independent, "
        f"which the sign test does not. A dash means fewer than {_MIN_VALUES} values, or no spread."
    )


class _NoResult(NamedTuple):
    statistic: float = math.nan
    pvalue: float = math.nan


def _test(test: Any, *samples: np.ndarray, **options: str) -> Any:
    if min(map(len, samples)) < _MIN_VALUES or np.ptp(np.concatenate(samples)) == 0:
        return _NoResult()
    with warnings.catch_warnings():
        # Differences that are all equal make scipy warn, and give no finite statistic.
        warnings.simplefilter("ignore", RuntimeWarning)
        return test(*samples, **options)


def _values(people: Sequence[StudyParticipant], measure: str) -> list[np.ndarray]:
    logged = ([person.charts[name][measure] for person in people] for name in people[0].compared)
    return [np.array([value for value in each if value is not None], float) for each in logged]


def _mean(values: np.ndarray) -> str:
    if len(values) < 2:
        return _number(values[0] if len(values) else math.nan)
    return f"{_number(values.mean())} ± {_number(values.std(ddof=1))}"


def _number(value: float) -> str:
    return f"{value:.4g}" if math.isfinite(value) else "–"


def _head(*cells: str) -> tuple[str, str]:
    return _row(*cells), _row(*["---"] * len(cells))


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _box_plot(groups: Sequence[Sequence[StudyParticipant]], path: Path) -> Path:
    ground, text = PAPERS["light"]
    figure = Figure(figsize=(6 * len(groups), 5), dpi=160, facecolor=ground, layout="constrained")
    for axes, people in zip(figure.subplots(1, len(groups), squeeze=False)[0], groups, strict=True):
        scores = 100 * np.array(_values(people, "pattern_score"))
        axes.plot([1.22, 1.78], scores, "o-", color=text, alpha=0.3, linewidth=0.8, markersize=3)
        parts = axes.boxplot(
            scores.T,
            tick_labels=people[0].compared,
            widths=0.3,
            patch_artist=True,
            medianprops={"color": text, "linewidth": 2},
        )
        for box, colour in zip(parts["boxes"], (DON, KAT), strict=True):
            box.set_facecolor((*colour, 0.55))
        axes.set(
            title=f"Overall Pattern Score, n = {len(people)}; a line is one participant",
            ylabel="Patterns used, in % of the 256",
            facecolor=ground,
        )
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as temporary:
        figure.savefig(temporary)
    return path
