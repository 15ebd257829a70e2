"""The `ipsomun` command. Results go to stdout, progress to stderr, and a failure is one message."""

import importlib
import logging
import os
import pkgutil
import sys

import typer

from ipsomun.cli import commands
from ipsomun.errors import EXPLAINED_ERRORS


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


def show_progress() -> None:
    """Steps report progress through `logging`, which also puts it in Airflow's task logs."""
    for package in ("ipsomun", "crawlers", "scoring"):
        logger = logging.getLogger(package)
        logger.handlers = [logging.StreamHandler(sys.stderr)]
        logger.setLevel(logging.INFO)
        logger.propagate = False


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
