"""docs/python-api.md is true."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/python-api.md").read_text("utf-8")


def python(code, folder=None):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, check=True, text=True, stdout=subprocess.PIPE).stdout


def test_every_listed_name_is_there_and_needs_neither_opengl_nor_torch():
    rows = re.findall(r"^\| `(inkbeat[\w.]+)` \| (.+?) \|", PAGE, re.MULTILINE)
    names = [f"{module}.{name}" for module, cell in rows for name in re.findall("`(.+?)`", cell)]
    assert "inkbeat.kiosk.library.adding.add_paths" in names
    code = f"import pkgutil, sys; list(map(pkgutil.resolve_name, {names})); print(*sys.modules)"
    assert {"pyglet", "torch"}.isdisjoint(python(code).split())


def test_the_examples_run_on_a_released_data_folder(facts, tmp_path):
    saving, rating = re.findall(r"```python\n(.+?)```", PAGE, re.DOTALL)
    python(saving, tmp_path)
    assert len(list(tmp_path.glob("*.svg"))) == 1
    assert len(python(rating).splitlines()) == len(facts["charts"])
