"""`ipsomun market brands`, `market waves`, and a person's word on brands."""

from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.analysis.correct import Undo, post_at
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell, typed_day
from ipsomun.errors import UserError

if TYPE_CHECKING:
    from ipsomun.market.brands.posts import Market

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="brand", help="Merge, rename or reject a brand, or say which is ours.")

Product = Annotated[str, typer.Argument(help="A product of the watch list.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="From this day on.")]
Name = Annotated[str, typer.Argument(help="The brand, by any of its spellings.")]
Sure = Annotated[bool, typer.Option("--yes", help="Do it although it looks like a slip.")]

COUNTS = ("post_count", "paid_count", "organic_count", "unknown_count", "blogger_count", "agencies")
VOICE = ("brand", "is_ours", "share", "paid_share", *COUNTS, "last_post_on")
WAVE = ("brand", "is_ours", "start", "end", *COUNTS, "disclosure", "note", "posts")
POST = ("blog_id", "log_no", "posted_at", "brand", "sponsorship", "agency", "title", "url")


@app.command()
def brands(
    product: Product,
    since: Since = None,
    by_month: Annotated[bool, typer.Option("--by-month", help="A row for each brand and month.")] = False,
    brand: Annotated[str | None, typer.Option(metavar="B", help="List this brand's posts instead.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Who buys posts: each brand's share of PRODUCT's posts, paid against organic."""
    from ipsomun.market.brands.names import brand_named
    from ipsomun.market.brands.posts import read_market
    from ipsomun.market.brands.voice import monthly_rows, voices

    workspace, first_day = open_workspace(), typed_day(since) if since else None
    market = read_market(workspace, product)
    posts = [post for post in market.posts if post.is_within(first_day, None)]
    if brand is not None:
        if by_month:
            raise UserError("brands.error.months_of_posts")
        brand = brand_named(workspace, brand)
        print_rows(
            (post._asdict() | {"url": post.url} for post in posts if post.brand == brand), output, POST
        )
    elif by_month:
        print_rows(monthly_rows(market, posts), output, ("month", *VOICE))
    else:
        print_rows((voice.row() for voice in voices(market, posts)), output, VOICE)
    if _has_posts(market):
        note("brands.coverage", count=len(posts), found=sum(bool(post.brand) for post in posts))
    if market.weights:
        note("brands.voice.weighted")


@app.command()
def waves(product: Product, since: Since = None, output: FormatOption = Format.TABLE) -> None:
    """Many bloggers on one brand within days, and whether their posts disclose payment."""
    from ipsomun.market.brands.posts import read_market
    from ipsomun.market.brands.waves import waves_in
    from ipsomun.messages.language import terminal_wording

    market, t = read_market(open_workspace(), product), terminal_wording()
    found = waves_in(market, typed_day(since) if since else None)
    print_rows((wave.row() | {"note": t(wave.note)} for wave in found), output, WAVE, brief=WAVE[:-2])
    if not _has_posts(market):
        return
    if not found:
        note("brands.waves.none", count=sum(bool(post.day) for post in market.posts))
    elif any(wave.disclosure == "looks_undisclosed" for wave in found):
        note("brands.waves.caution")


@group.command()
def merge(
    name: Name, into: Annotated[str, typer.Argument(help="The brand that stays.")], is_sure: Sure = False
) -> None:
    """Count NAME's posts for the brand INTO."""
    from ipsomun.market.brands.names import brand_named

    _rule(name, brand_named(open_workspace(), into), is_sure=is_sure)


@group.command()
def rename(name: Name, new_name: str, is_sure: Sure = False) -> None:
    """Show a brand under another name. Renaming one of its lesser spellings splits that off."""
    _rule(name, new_name, is_sure=is_sure)


@group.command()
def reject(name: Name) -> None:
    """Say that NAME is not a brand."""
    _rule(name, None)


@group.command()
def undo(name: Annotated[str, typer.Argument(help="As `market brand changes` shows it.")]) -> None:
    """Take back a merge, a renaming or a rejection."""
    from ipsomun.market.brands.rulings import take_back_ruling

    take_back_ruling(open_workspace(), name)
    tell("pages.done.brand_undone")


@group.command()
def changes(output: FormatOption = Format.TABLE) -> None:
    """List the merges, renamings and rejections. A rejected name has no brand."""
    from ipsomun.market.brands.rulings import BrandRuling, all_rulings

    print_rows((ruling._asdict() for ruling in all_rulings(open_workspace())), output, BrandRuling._fields)


@group.command()
def ours(product: Product, name: Name, undo: Undo = False, is_sure: Sure = False) -> None:
    """Say that we sell PRODUCT under this brand. A campaign's brand is ours already."""
    from ipsomun.market.brands.ours import mark_ours

    mark_ours(open_workspace(), product, name, not undo, is_sure=is_sure)
    tell("pages.done.brand_saved")


@group.command()
def post(
    address: str,
    name: Annotated[str | None, typer.Argument(help="Its brand.")] = None,
    has_none: Annotated[bool, typer.Option("--none", help="It is about no brand.")] = False,
    undo: Undo = False,
    is_sure: Sure = False,
) -> None:
    """Say which brand the post at ADDRESS is about."""
    from ipsomun.market.brands.rulings import correct_post_brand, take_back_post_brand

    if [name is not None, has_none, undo].count(True) != 1:
        raise UserError("analysis.correct.choose_brand")
    if undo:
        take_back_post_brand(open_workspace(), *post_at(address))
    else:
        correct_post_brand(open_workspace(), *post_at(address), name, is_sure=is_sure)
    tell("pages.done.brand_saved")


def _rule(name: str, into: str | None, *, is_sure: bool = False) -> None:
    from ipsomun.market.brands.rulings import rule_on_brand

    brand = rule_on_brand(open_workspace(), name, into, is_sure=is_sure)
    tell("brands.ruling.became" if brand else "brands.ruling.rejected", name=name, brand=brand)


def _has_posts(market: "Market") -> bool:
    if not market.posts:
        note("brands.no_posts", product=market.product)
    return bool(market.posts)
