"""The `ipsomun` command. Results go to stdout, progress to stderr, and a failure is one message."""

import gc
import importlib
import os
import pkgutil
import sys

import typer

from ipsomun.cli import commands
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.progress import show_progress


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Which Naver bloggers to hire for a product, and why.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)
    return app


def console() -> None:
    """The process's entry point."""
    # Imports and batches of rows make many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(200_000, 20, 20)
    # Work is shared between processes. Threads inside each would only wait for the same cores.
    for library in ("OPENBLAS", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    try:
        main()
    finally:
        gc.freeze()  # Spares the last collection at exit.


def main(arguments: list[str] | None = None) -> None:
    show_progress()
    try:
        build_app()(arguments, prog_name="ipsomun")
    except EXPLAINED_ERRORS as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        from ipsomun.cli.failures import explain_failure

        sys.exit(f"Error: {explain_failure(error)}")
