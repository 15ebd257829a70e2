"""A mistyped command line. Typer explains it in English only."""

import sys
from typing import Any, NoReturn

import typer

from ipsomun.cli.common import note
from ipsomun.messages.language import configured_language
from scoring.notes import Note


def refuse_usage(error: Any) -> NoReturn:
    if configured_language() == "en" or type(error).__name__ == "NoArgsIsHelpError":
        error.show()
    else:
        command = error.ctx.command_path if error.ctx else "ipsomun"
        note("common.error", cause=Note("operations.usage.see_help", fault=_fault(error), command=command))
    sys.exit(error.exit_code)


def _fault(error: Any) -> Note:
    """Typer exports few of its errors, so the others are told apart by what they hold."""
    if isinstance(error, typer.BadParameter) and error.param and error.ctx:
        name = error.param.get_error_hint()
        if hasattr(error, "param_type"):
            return Note("operations.usage.missing", name=name)
        if (least := getattr(error.param, "min", None)) is not None:
            if (most := getattr(error.param, "max", None)) is None:
                return Note("operations.usage.too_small", name=name, least=least)
            return Note("operations.usage.out_of_range", name=name, least=least, most=most)
        return Note("operations.usage.bad_value", name=name, kind=error.param.display_type(error.ctx))
    if hasattr(error, "possibilities"):
        near = Note("common.did_you_mean", name=error.possibilities[0]) if error.possibilities else None
        return Note("operations.usage.no_option", name=error.option_name, suggestion=near)
    if hasattr(error, "option_name"):
        return Note("operations.usage.option_value", name=error.option_name)
    if error.ctx and (commands := getattr(error.ctx.command, "commands", None)):
        return Note("operations.usage.no_command", names=list(commands))
    return Note("operations.usage.arguments")
