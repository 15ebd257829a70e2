"""`ipsomun correct`."""

from typing import Annotated

import typer

from ipsomun.cli.common import open_workspace
from ipsomun.errors import UserError

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="correct", help="Overrule a verdict or a label, or ban a blogger.")

Undo = Annotated[bool, typer.Option("--undo", help="Take the correction back.")]
SAVED = "Saved. It outlasts every run, and scores follow at the next one."


@group.command()
def post(
    address: str,
    verdict: Annotated[
        str | None, typer.Argument(help="sponsored, affiliate, self_paid or none_found.")
    ] = None,
    undo: Undo = False,
) -> None:
    """Say whether the post at ADDRESS was paid for."""
    from crawlers.naver_blog.addresses import parse_address
    from ipsomun.analysis.corrections import correct_post

    _require_choice(verdict is not None, undo, "a verdict")
    found = parse_address(address)
    if found.log_no is None:
        raise UserError(f"{address} is a blog, not a post. Give the post's address.")
    correct_post(open_workspace(), found.blog_id, found.log_no, verdict)
    print(SAVED)


@group.command()
def comment(
    comment_id: str,
    is_real: Annotated[bool | None, typer.Option("--real/--fake")] = None,
    is_positive: Annotated[bool | None, typer.Option("--positive/--negative")] = None,
    undo: Undo = False,
) -> None:
    """Label a comment. `export comments` shows the ids."""
    from ipsomun.analysis.corrections import correct_comment

    _require_choice((is_real, is_positive) != (None, None), undo, "--real, --fake, --positive or --negative")
    correct_comment(open_workspace(), comment_id, is_real=is_real, is_positive=is_positive)
    print(SAVED)


@group.command()
def blogger(
    address: str,
    is_eligible: Annotated[bool | None, typer.Option("--allow/--ban")] = None,
    reason: Annotated[str | None, typer.Option(help="Why, for whoever looks later.")] = None,
    undo: Undo = False,
) -> None:
    """Ban a blogger from every list, or allow one whom we found ineligible."""
    from crawlers.naver_blog.addresses import parse_address
    from ipsomun.analysis.corrections import rule_on_blogger

    _require_choice(is_eligible is not None, undo, "--ban or --allow")
    rule_on_blogger(open_workspace(), parse_address(address).blog_id, is_eligible, reason)
    print(SAVED)


def _require_choice(is_chosen: bool, undo: bool, choices: str) -> None:
    if is_chosen == undo:
        raise UserError(f"Give either {choices}, or --undo.")
