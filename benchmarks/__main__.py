"""`python -m benchmarks [NAME ...]` prints each figure as a table row, and lists the misses."""

import importlib
import json
import os
import pkgutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.figure import Figure

GROUPS = {
    module.name: group
    for group in ("speed", "quality", "endurance")
    for module in pkgutil.iter_modules([str(Path(__file__).with_name(group))])
}
"""The sub-package of each benchmark."""
# The kiosk runs on an X server. Without one, EGL copies kept pictures far more slowly.
_XVFB = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24")
_ROW = "figure: "


def main(names: list[str]) -> None:
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"There is no benchmark {', '.join(unknown)}; allowed: {', '.join(GROUPS)}")
    misses = []
    with tempfile.TemporaryDirectory() as folder:
        for name in names or GROUPS:
            print(f"\n### {name}\n\n| Figure | Measured | Target |\n|---|---|---|")
            misses += _report(name, Path(folder, name))
    print("\n### Missed\n", *(misses or ["Nothing."]), sep="\n")
    sys.exit(bool(misses))


def _report(name: str, scratch: Path) -> list[str]:
    """Run a benchmark in a process of its own, so that none inherits another's memory or caches."""
    scratch.mkdir()
    own = {
        "INKBEAT_HOME": f"{scratch}/home",
        "INKBEAT_CONFIG": f"{scratch}/home/config.toml",
        "OPENBLAS_NUM_THREADS": "1",  # As `inkbeat` itself sets it.
    }
    command = [*_XVFB, sys.executable, "-m", "benchmarks", "--inside", name, str(scratch)]
    misses = []
    with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True) as run:
        for line in run.stdout or ():
            if not line.startswith(_ROW):
                print(line, end="", file=sys.stderr)
                continue
            figure = Figure(*json.loads(line.removeprefix(_ROW)))
            print(f"| {figure.name} | {figure.measured} | {figure.target} |", flush=True)
            if figure.is_missed:
                misses.append(f"- {name}: {figure.name}: {figure.measured}, not {figure.target}")
    return misses + [f"- {name}: it failed"] * bool(run.returncode)


def _inside(name: str, scratch: str) -> None:
    for figure in importlib.import_module(f"benchmarks.{GROUPS[name]}.{name}").measure(
        Path(scratch)
    ):
        print(_ROW + json.dumps(figure._replace(value=float(figure.value))), flush=True)


if __name__ == "__main__":
    _inside(*sys.argv[2:]) if sys.argv[1:2] == ["--inside"] else main(sys.argv[1:])
