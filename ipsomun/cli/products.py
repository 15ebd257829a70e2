"""`ipsomun product`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.products.watch_list import Added
    from ipsomun.warehouse.products import StoredProduct
    from ipsomun.workspace import Workspace

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="product", help="Add, edit, watch, rename, merge and remove products.")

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
    auto: Annotated[bool, typer.Option("--auto", help="Forget whether it is an IT product.")] = False,
    search: Annotated[Words, typer.Option(metavar="PHRASE", help="Also search for this.")] = None,
    alias: Annotated[Words, typer.Option(metavar="A", help="Another name that posts use for it.")] = None,
    exclude: Annotated[Words, typer.Option(metavar="WORD", help="Marks a post about something else.")] = None,
    describe: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the product is; '' erases.")
    ] = None,
    shop_url: Annotated[Words, typer.Option(metavar="URL", help="A shop page with its reviews.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the lists that it had before.")] = False,
    watch: Annotated[bool | None, typer.Option("--watch/--no-watch", help="Crawl it nightly.")] = None,
) -> None:
    """Watch a product, or edit a known one. Options that take a word can be repeated.

    A new name is watched, and so is a name given alone. An edit leaves nightly crawling as it was.
    """
    from ipsomun.errors import UserError
    from ipsomun.products.choices import product_if_known
    from ipsomun.products.watch_list import add_product, suggest_kind

    if auto and is_it is not None:
        raise UserError("products.two_kinds")
    is_edit = any((auto, search, alias, exclude, shop_url, replace)) or (is_it, describe) != (None, None)
    workspace = open_workspace()
    known = product_if_known(workspace, name)
    added = add_product(
        workspace,
        name,
        is_it=is_it,
        search_phrases=search or (),
        aliases=alias or (),
        excluded_words=exclude or (),
        description=describe,
        shop_urls=shop_url or (),
        replace=replace,
        forget_kind=auto,
        watch=True if watch is None and not is_edit else watch,
    )
    _tell_change(added)
    product = added.product
    if known and known["product_key"] != product["product_key"]:
        command = shlex.join(["ipsomun", "product", "merge", product["name"], "--into", known["name"]])
        note("products.also_alias", name=product["name"], other=known["name"], command=command)
    _warn(workspace, product)
    if product["is_it"] is None and (kind := suggest_kind(workspace, product)).is_it is not None:
        note("products.looks_it" if kind.is_it else "products.looks_non_it", reason=kind.reason)
    from ipsomun.subjects.suggestions import suggest_words

    for field, words in suggest_words(workspace, product["name"])._asdict().items():
        if words:
            note(f"subjects.suggested.{field}", words=words)


@group.command()
def watch(name: str) -> None:
    """Crawl a product's posts and shop pages every night."""
    from ipsomun.products.watch_list import set_watched

    _tell_change(set_watched(open_workspace(), name, True))


@group.command()
def unwatch(name: str) -> None:
    """Stop crawling a product. It is still ranked."""
    from ipsomun.products.watch_list import set_watched

    _tell_change(set_watched(open_workspace(), name, False))


@group.command()
def rename(old: str, new: str) -> None:
    """Give a product another name. It keeps its posts, and the old name stays as an alias."""
    from ipsomun.products.renaming import rename_product

    workspace = open_workspace()
    product = rename_product(workspace, old, new)
    tell("products.renamed", old=old, name=product["name"])
    _warn(workspace, product)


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
    products = list_products(workspace)
    rows = [
        {**row, "suggested_is_it": suggest_kind(workspace, row).is_it if row["is_it"] is None else None}
        for row in products
    ]
    if not rows:
        note("products.none_yet")
    print_rows(rows, output, (*BRIEF, "description", "shop_urls", "properties"), brief=BRIEF)
    _warn(workspace, *products)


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
def unmerge(name: str) -> None:
    """Undo the merge of NAME: it is a product again, with the posts that were found under it."""
    from ipsomun.products.renaming import unmerge_product

    tell("products.unmerged", name=unmerge_product(open_workspace(), name))


@group.command()
def remove(name: str) -> None:
    """Stop crawling and ranking a product that no campaign uses. Its posts stay."""
    from ipsomun.products.watch_list import remove_product

    tell("products.removed", name=remove_product(open_workspace(), name))


def _tell_change(added: "Added") -> None:
    name = added.product["name"]
    crawling = "products.crawled" if added.product["is_watched"] else "products.not_crawled"
    tell(f"products.change.{added.change}", name=name, crawling=Note(crawling, quoted=shlex.quote(name)))
    if added.is_newly_watched:
        note("products.terms")


def _warn(workspace: "Workspace", *products: "StoredProduct") -> None:
    from ipsomun.products.warnings import product_warnings

    for product in products:
        if warnings := product_warnings(workspace, product):
            note("common.sentences", notes=warnings)
