"""`ipsomun correct`."""

from typing import Annotated, Literal

import typer

from ipsomun.cli.common import open_workspace, tell
from ipsomun.errors import UserError

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="correct", help="Overrule a verdict, a topic or a label, or ban a blogger.")

Undo = Annotated[bool, typer.Option("--undo", help="Take the correction back.")]


@group.command()
def post(
    address: str,
    verdict: Annotated[
        str | None, typer.Argument(help="sponsored, affiliate, self_paid or none_found.")
    ] = None,
    undo: Undo = False,
) -> None:
    """Say whether the post at ADDRESS was paid for."""
    from ipsomun.analysis.corrections import correct_post

    if (verdict is not None) == undo:
        raise UserError("analysis.correct.choose_verdict")
    correct_post(open_workspace(), *post_at(address), verdict)
    tell("analysis.correct.saved")


@group.command()
def topic(
    address: str,
    product: str,
    state: Annotated[
        Literal["on", "off"] | None, typer.Argument(case_sensitive=False, help="on counts it; off does not.")
    ] = None,
    undo: Undo = False,
) -> None:
    """Say whether the post at ADDRESS is about PRODUCT."""
    from ipsomun.analysis.corrections import correct_topic

    if (state is not None) == undo:
        raise UserError("analysis.correct.choose_topic")
    correct_topic(open_workspace(), *post_at(address), product, None if undo else state == "on")
    tell("analysis.correct.saved")


@group.command()
def comment(
    comment_id: str,
    is_real: Annotated[bool | None, typer.Option("--real/--fake")] = None,
    is_positive: Annotated[bool | None, typer.Option("--positive/--negative")] = None,
    undo: Undo = False,
) -> None:
    """Label a comment. `export comments` shows the ids."""
    from ipsomun.analysis.corrections import correct_comment

    if (is_real is not None or is_positive is not None) == undo:
        raise UserError("analysis.correct.choose_label")
    correct_comment(open_workspace(), comment_id, is_real=is_real, is_positive=is_positive)
    tell("analysis.correct.saved")


@group.command("brand")
def brand_(
    product: Annotated[str, typer.Argument(help="As `consumers products` shows it.")],
    brand: Annotated[str | None, typer.Argument()] = None,
    has_none: Annotated[bool, typer.Option("--none", help="It belongs to no brand.")] = False,
    undo: Undo = False,
) -> None:
    """Say which brand a reviewed product belongs to."""
    from ipsomun.consumers.product_brands import correct_brand, take_back_brand

    if [bool(brand and brand.strip()), has_none, undo].count(True) != 1:
        raise UserError("analysis.correct.choose_brand")
    if undo:
        take_back_brand(open_workspace(), product)
    else:
        correct_brand(open_workspace(), product, brand)
    tell("consumers.products.saved")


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

    if (is_eligible is not None) == undo:
        raise UserError("analysis.correct.choose_ruling")
    rule_on_blogger(open_workspace(), parse_address(address).blog_id, is_eligible, reason)
    tell("analysis.correct.saved")


def post_at(address: str) -> tuple[str, str]:
    from crawlers.naver_blog.addresses import parse_address

    found = parse_address(address)
    if found.log_no is None:
        raise UserError("analysis.correct.not_a_post", address=address)
    return found.blog_id, found.log_no
