"""The `ipsomun` command. Results go to stdout, progress to stderr, and a failure is one message."""

import gc
import io
import os
import sys
from typing import NoReturn

import typer

from ipsomun.cli import (
    analysis,
    campaigns,
    collecting,
    consumers,
    demo,
    market,
    models,
    operations,
    products,
    ranking,
    reports,
    scheduling,
    subjects,
)
from ipsomun.cli.common import for_terminal
from ipsomun.cli.usage import refuse_usage
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.language import override_language, terminal_wording
from ipsomun.messages.progress import show_progress
from ipsomun.messages.wording import Message


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Which Naver bloggers to hire for a product, and why.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for commands in (
        products,
        collecting,
        analysis,
        ranking,
        subjects,
        market,
        campaigns,
        consumers,
        models,
        reports,
        operations,
        scheduling,
        demo,
    ):
        app.add_typer(commands.app)
    return app


def console() -> None:
    """The process's entry point."""
    # Imports and batches of rows make many objects and few cycles, so frequent collection only costs time.
    gc.set_threshold(200_000, 20, 20)
    # Work is shared between processes. Threads inside each would only wait for the same cores.
    for library in ("OPENBLAS", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A cron job's locale may have no Hangul.
    try:
        main()
    finally:
        gc.freeze()  # Spares the last collection at exit.


def main(arguments: list[str] | None = None) -> None:
    show_progress()
    try:
        sys.exit(build_app()(arguments, prog_name="ipsomun", standalone_mode=False))
    except typer.TyperException as error:
        refuse_usage(error)
    except EXPLAINED_ERRORS as error:
        _fail(error.note)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        from ipsomun.cli.failures import explain_failure

        _fail(explain_failure(error))
    finally:
        override_language(None)


def _fail(cause: Message) -> NoReturn:
    sys.exit(for_terminal(terminal_wording()("common.error", cause=cause)))
