"""`ipsomun product`."""

from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell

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
    from ipsomun.products.watch_list import add_product, suggest_kind

    workspace = open_workspace()
    product, change, is_newly_watched = add_product(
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
    tell(f"products.change.{change}", name=product["name"])
    if product["is_it"] is None and (kind := suggest_kind(workspace, product)).is_it is not None:
        note("products.looks_it" if kind.is_it else "products.looks_non_it", reason=kind.reason)
    if is_newly_watched:
        note("products.terms")
    from ipsomun.subjects.suggestions import suggest_words

    for field, words in suggest_words(workspace, product["name"])._asdict().items():
        if words:
            note(f"subjects.suggested.{field}", words=words)


@group.command()
def suggest(name: str, output: FormatOption = Format.TABLE) -> None:
    """Show other names and search phrases that posts on a product's subject use."""
    from ipsomun.subjects.suggestions import suggest_words

    found = suggest_words(open_workspace(), name)
    rows = [{"kind": "alias", "text": word} for word in found.aliases]
    rows += [{"kind": "search_phrase", "text": phrase} for phrase in found.search_phrases]
    print_rows(rows, output, ("kind", "text"))
    if not rows:
        note("subjects.suggested.none")


@group.command("list")
def list_(output: FormatOption = Format.TABLE) -> None:
    """Show every product. Only watched ones are crawled."""
    from ipsomun.products.watch_list import list_products, suggest_kind

    workspace = open_workspace()
    rows = [
        {**row, "suggested_is_it": suggest_kind(workspace, row).is_it if row["is_it"] is None else None}
        for row in list_products(workspace)
    ]
    if not rows:
        note("products.none_yet")
    print_rows(rows, output, (*BRIEF, "description", "shop_urls", "properties"), brief=BRIEF)


@group.command()
def merge(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    into: Annotated[str | None, typer.Option(help="The product that stays; else the shortest name.")] = None,
) -> None:
    """Make several products one. The other names become its search phrases."""
    from ipsomun.errors import UserError
    from ipsomun.products.renaming import merge_products

    into = into or min(names, key=len)
    if not (sources := [name for name in names if name != into]):
        raise UserError("products.merge_needs_two")
    product = merge_products(open_workspace(), sources, into)
    tell("products.merged", sources=sources, name=product["name"])


@group.command()
def remove(name: str) -> None:
    """Stop crawling and ranking a product. Its posts stay."""
    from ipsomun.products.watch_list import remove_product

    tell("products.removed", name=remove_product(open_workspace(), name))
