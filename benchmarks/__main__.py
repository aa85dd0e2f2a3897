"""Run `python -m benchmarks [NAME ...]`, and print each figure as a row of a Markdown table."""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import benchmarks


def main(names: list[str]) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As `inkbeat` itself does.
    for name in names or [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]:
        module = importlib.import_module(f"benchmarks.{name}")
        if not hasattr(module, "measure") or (not names and getattr(module, "LONG", False)):
            continue
        print(f"\n### {name}\n\n| Figure | Measured | Target |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["INKBEAT_HOME"] = f"{scratch}/home"
            os.environ["INKBEAT_CONFIG"] = f"{scratch}/home/config.toml"
            for figure in module.measure(Path(scratch)):
                measured = f"{float(f'{figure.value:.3g}'):g} {figure.unit}".strip()
                print(f"| {figure.name} | {measured} | {figure.target} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
