"""`ipsomun product`."""

from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="product", help="The watch list: add, list, merge and remove products.")

BRIEF = (
    "name",
    "is_watched",
    "is_it",
    "suggested_is_it",
    "post_count",
    "search_phrases",
    "aliases",
    "excluded_words",
)
Words = list[str] | None


@group.command()
def add(
    name: str,
    is_it: Annotated[bool | None, typer.Option("--it/--non-it", help="Whether it is an IT product.")] = None,
    search: Annotated[Words, typer.Option(metavar="PHRASE", help="Also search for this.")] = None,
    alias: Annotated[Words, typer.Option(metavar="A", help="Another name that posts use for it.")] = None,
    exclude: Annotated[Words, typer.Option(metavar="WORD", help="Marks a post about something else.")] = None,
    describe: Annotated[str | None, typer.Option(metavar="TEXT", help="What the product is.")] = None,
    shop_url: Annotated[Words, typer.Option(metavar="URL", help="A shop page with its reviews.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the lists that it had before.")] = False,
) -> None:
    """Watch a product, or add to what is known of one. Options that take a word can be repeated."""
    from ipsomun.products.watch_list import TERMS_NOTICE, add_product, suggest_kind

    workspace = open_workspace()
    product = add_product(
        workspace,
        name,
        is_it=is_it,
        search_phrases=search or (),
        aliases=alias or (),
        excluded_words=exclude or (),
        description=describe,
        shop_urls=shop_url or (),
        replace=replace,
    )
    print(f"{product['name']}: {product['change']}, and watched. `ipsomun run` crawls and ranks it.")
    if product["is_it"] is None and (kind := suggest_kind(workspace, product)).is_it is not None:
        word, flag = ("an IT", "--it") if kind.is_it else ("a non-IT", "--non-it")
        note(
            f"It looks like {word} product: {kind.reason}. Add it again with {flag} to score posts' tone too."
        )
    if product["is_newly_watched"]:
        note(TERMS_NOTICE)


@group.command("list")
def list_(output: FormatOption = Format.TABLE) -> None:
    """Show every product. Only watched ones are crawled."""
    from ipsomun.products.watch_list import list_products, suggest_kind

    workspace = open_workspace()
    rows = [
        row | {"suggested_is_it": suggest_kind(workspace, row).is_it if row["is_it"] is None else None}
        for row in list_products(workspace)
    ]
    if not rows:
        note("There is no product yet. Add one with `ipsomun product add NAME`, or import a file of posts.")
    print_rows(rows, output, (*BRIEF, "description", "shop_urls", "properties"), brief=BRIEF)


@group.command()
def merge(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    into: Annotated[str | None, typer.Option(help="The product that stays; else the shortest name.")] = None,
) -> None:
    """Make several products one. The other names become its search phrases."""
    from ipsomun.errors import UserError
    from ipsomun.products.watch_list import merge_products

    into = into or min(names, key=len)
    if not (sources := [name for name in names if name != into]):
        raise UserError("Name at least two products to merge.")
    product = merge_products(open_workspace(), sources, into)
    print(f"Merged {', '.join(sources)} into {product['name']}. The next run ranks them as one.")


@group.command()
def remove(name: str) -> None:
    """Stop crawling and ranking a product. Its posts stay."""
    from ipsomun.products.watch_list import remove_product

    print(f"Removed {remove_product(open_workspace(), name)}. Its posts stay in the warehouse.")
