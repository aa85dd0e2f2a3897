"""The rules of docs/architecture.md that import-linter cannot hold."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

CHECKOUT = Path(__file__).parents[1]
SOURCES = [path for top in ("app", "export") for path in (CHECKOUT / top).rglob("*.py")]
MAX_MODULES = 20


def public_classes():
    for path in SOURCES:
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                yield node


def test_no_module_is_in_an_import_cycle_with_its_own_package():
    graph = grimp.build_graph("inkbeat", "inkbeat_export", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A cycle raises an error that names its modules.
    assert len(list(TopologicalSorter(imports).static_order())) == len(SOURCES)


def test_no_folder_has_more_than_twenty_modules():
    others = [path for top in ("tests", "benchmarks") for path in (CHECKOUT / top).rglob("*.py")]
    counts = Counter(path.parent for path in SOURCES + others)
    assert {folder: count for folder, count in counts.items() if count > MAX_MODULES} == {}


def test_the_kiosk_has_only_sub_packages():
    assert [path.name for path in (CHECKOUT / "app/inkbeat/kiosk").glob("*.py")] == ["__init__.py"]


def test_no_two_public_classes_share_a_name():
    counts = Counter(node.name for node in public_classes())
    assert [name for name, count in counts.items() if count > 1] == []


def test_each_folder_of_tests_mirrors_a_package():
    mirrored = {
        prefix / path.parent.relative_to(CHECKOUT / top)
        for top, prefix in (("app/inkbeat", ""), ("export/inkbeat_export", "export"))
        for path in (CHECKOUT / top).rglob("__init__.py")
    }
    tested = {
        path.parent.relative_to(CHECKOUT / "tests") for path in CHECKOUT.glob("tests/**/test_*.py")
    }
    assert {folder.parts[0] for folder in tested - mirrored} == {"installation", "released"}
