"""The command line. Each module has a `register(app)` and imports its heavy parts late."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from inkbeat.errors import InputError

_OWN_OPTIONS = ("--help", "--version")
"""Any other first option is one of `run`."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Draw in mid-air and write taiko charts with a partner that learns your taste.",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_common_options)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(app)
    return app


def main() -> None:
    # Our matrices are small, and idle BLAS threads spin on the core that drawing needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments.insert(0, "run")
    try:
        sys.exit(build_app()(arguments, prog_name="inkbeat", standalone_mode=False))
    except typer.TyperException as error:
        sys.exit(f"inkbeat: {' '.join(error.format_message().split())}")
    except typer.Abort:
        sys.exit("inkbeat: stopped")
    except InputError as error:
        sys.exit(f"inkbeat: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"inkbeat: {place}{error.strerror or error}")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print("inkbeat", version("inkbeat"))
        raise typer.Exit


def _common_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
