"""`ipsomun campaign`: defining one."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.cli.campaigns.options import Name
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError

if TYPE_CHECKING:
    from ipsomun.campaigns.briefs import Overview

app = typer.Typer()

BRIEF = (
    "name",
    "stage",
    "product",
    "budget",
    "places",
    "deadline",
    "applicant_count",
    "hired_count",
    "live_count",
)


def _option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


@app.command("edit", help="Change a campaign. An empty value gives an option its default again.")
@app.command("create", help="Define a campaign. It needs --product, --budget and --places.")
def define(
    context: typer.Context,
    name: Name,
    product: Annotated[str | None, _option("NAME", "What is promoted.")] = None,
    budget: Annotated[str | None, _option("WON", "Such as 2000000 or 200만원.")] = None,
    places: Annotated[str | None, _option("N", "The most bloggers to hire.")] = None,
    product_cost: Annotated[str | None, _option("WON", "What each blogger's product costs you.")] = None,
    shipping_cost: Annotated[str | None, _option("WON", "Shipping, for each blogger.")] = None,
    default_fee: Annotated[str | None, _option("WON", "The fee where the sheet gives none; else 0.")] = None,
    min_visitors: Annotated[str | None, _option("N", "The fewest daily visitors.")] = None,
    starts_on: Annotated[str | None, _option("DATE", "Earlier posts do not count; else today.")] = None,
    deadline: Annotated[str | None, _option("DATE", "The last day to post.")] = None,
    retention_days: Annotated[str | None, _option("N", "How long a post must stay up; else 180.")] = None,
    shop_url: Annotated[str | None, _option("URL", "The product's page, for tracking links.")] = None,
    brand: Annotated[str | None, _option("NAME", "For the disclosure sentence and brand fit.")] = None,
    keywords: Annotated[list[str] | None, _option("WORD", "Else the product's name.", "--keyword")] = None,
    competitors: Annotated[list[str] | None, _option("NAME", "A rival. Repeatable.", "--competitor")] = None,
    cool_off_days: Annotated[str | None, _option("N", "After a rival's paid post; else 0.")] = None,
    banned_words: Annotated[list[str] | None, _option("WORD", "Repeatable.", "--banned-word")] = None,
    min_photos: Annotated[str | None, _option("N", "Else 15.")] = None,
    min_characters: Annotated[str | None, _option("N", "Without white space; else 800.")] = None,
    min_videos: Annotated[str | None, _option("N", "Else 0.")] = None,
    title_keywords: Annotated[str | None, _option("N", "Keywords in the title; else 1.")] = None,
    body_keywords: Annotated[str | None, _option("N", "Keywords in the body; else 5.")] = None,
    needs_map: Annotated[bool | None, typer.Option("--map/--no-map", help="Require a map.")] = None,
    needs_link: Annotated[bool | None, typer.Option("--link/--no-link", help="Require the link.")] = None,
    disclosure: Annotated[str | None, _option("TEXT", "The sentence that bloggers put first.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    from ipsomun.campaigns.briefs import COSTS, create_campaign, edit_campaign
    from scoring.campaigns.brief import Brief

    fields = {
        field: None if given == () else given
        for field, given in context.params.items()
        if field in Brief.model_fields
    }
    is_new = context.info_name == "create"
    if is_new and (
        missing := [f"--{field}" for field in ("product", "budget", "places") if not fields[field]]
    ):
        raise UserError("campaigns.command.needs_options", options=missing)
    if not is_new:
        edited = edit_campaign(open_workspace(), name, **fields)
        print_rows([_flat(edited)], output, brief=BRIEF)
        if edited.frozen_at and any(fields[cost] is not None for cost in COSTS):
            note("pages.done.costs_kept")
        return
    campaign, is_new_product = create_campaign(open_workspace(), name, **fields)
    print_rows([_flat(campaign) | {"is_new_product": is_new_product}], output, brief=BRIEF)
    if is_new_product:
        note("campaigns.command.new_product", product=campaign.brief.product)
    note("campaigns.command.next", name=shlex.quote(campaign.name))


@app.command("list")
def list_(output: FormatOption = Format.TABLE) -> None:
    """List the campaigns, newest first."""
    from ipsomun.campaigns.briefs import list_campaigns

    rows = [_flat(campaign) for campaign in list_campaigns(open_workspace())]
    print_rows(rows, output, None if rows else BRIEF, brief=BRIEF)


@app.command()
def show(name: Name, output: FormatOption = Format.TABLE) -> None:
    """Show a campaign's whole brief."""
    from ipsomun.campaigns.briefs import get_campaign

    row = _flat(get_campaign(open_workspace(), name))
    print_rows(
        [{"field": field, "value": row[field]} for field in row] if output == Format.TABLE else [row], output
    )


@app.command()
def remove(name: Name, yes: Annotated[bool, typer.Option("--yes", help="Confirm it.")] = False) -> None:
    """Delete a campaign with its applicants, list and snapshots."""
    from ipsomun.campaigns.briefs import remove_campaign

    if not yes:
        raise UserError("campaigns.command.confirm_removal", name=name)
    remove_campaign(open_workspace(), name)
    note("campaigns.command.removed", name=name)


def _flat(campaign: "Overview") -> dict[str, Any]:
    names = {"name": campaign.name, "code": campaign.code, "stage": campaign.stage}
    counts = {name: value for name, value in vars(campaign).items() if name.endswith("_count")}
    history = {name: getattr(campaign, name) for name in ("created_at", "frozen_at", "versions")}
    return names | campaign.brief.model_dump(exclude={"guide", "rules"}) | counts | history
