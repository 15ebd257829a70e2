"""The watch list."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel, Field
from starlette.responses import Response

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.operations.nightly import is_unused
from ipsomun.products.choices import product_if_known, product_named
from ipsomun.products.merge_suggestions import merge_suggestions
from ipsomun.products.renaming import merge_products, merged_names, rename_product, unmerge_product
from ipsomun.products.warnings import product_warnings
from ipsomun.products.watch_list import (
    add_product,
    edit_product,
    list_products,
    remove_product,
    set_watched,
)
from ipsomun.subjects.suggestions import suggest_words
from ipsomun.warehouse.products import SaidOfProduct, StoredProduct
from ipsomun.web.forms import Posted, Text, listed
from ipsomun.web.host import NIGHTLY
from ipsomun.web.listing import page_of
from ipsomun.web.pages.ranking.product_list import ListFilters, ranking
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.selection import Selected
from scoring.notes import Note
from scoring.subjects.suggestions import Suggestions
from scoring.text.normalise import squeezed

router = APIRouter()
PRODUCTS_A_PAGE = 20


class ProductForm(BaseModel):
    name: Text = ""
    kind: Literal["", "it", "non_it"] = ""
    search_phrases: Text = ""
    aliases: Text = ""
    excluded_words: Text = ""
    description: Text = ""
    shop_urls: Text = ""
    watch: bool = False
    ticked_search_phrases: list[Text] = Field([])
    ticked_aliases: list[Text] = Field([])

    def said(self) -> SaidOfProduct:
        return SaidOfProduct(
            name=self.name,
            is_it=self.kind == "it" if self.kind else None,
            description=self.description,
            search_phrases=[*listed(self.search_phrases), *self.ticked_search_phrases],
            aliases=[*listed(self.aliases), *self.ticked_aliases],
            excluded_words=listed(self.excluded_words),
            shop_urls=self.shop_urls.split(),
        )


@router.get("/")
def first_page(current: CurrentPage, selected: Selected, filters: ListFilters) -> Response:
    return ranking(current, selected, filters) if selected.is_ranked else products(current, filters.page)


@router.get("/products")
def products(current: CurrentPage, page: int = 1) -> Response:
    return _products_page(current, page)


def _products_page(
    current: Page,
    page: int = 1,
    problem: Message | None = None,
    typed: ProductForm | None = None,
    known: StoredProduct | None = None,
) -> Response:
    """After a refusal, the form holds what was typed. `known` is the product that has that name."""
    rows = sorted(
        list_products(current.workspace), key=lambda row: (not row["is_watched"], -row["post_count"])
    )
    latest = next(iter(current.host.runs(NIGHTLY)), None)
    shown = page_of(rows, page, PRODUCTS_A_PAGE)
    return current.show(
        "products",
        400 if problem else 200,
        problem=current.wording(problem),
        typed=typed and {**typed.said(), "is_watched": typed.watch},
        known=known,
        added=next((row for row in rows if row["name"] == current.request.query_params.get("added")), None),
        products=shown,
        warnings={row["name"]: product_warnings(current.workspace, row) for row in shown.rows},
        latest_run=latest,
        is_watching=any(row["is_watched"] for row in rows),
        is_unused=is_unused(current.workspace),
        alike=merge_suggestions(current.workspace),
    )


@router.get("/product")
def product(current: CurrentPage, name: Text, whole: bool = False) -> Response:
    """Only the `whole` page has the suggested words, which take longer than all the rest."""
    return _product_page(current, name, suggested=suggest_words(current.workspace, name) if whole else None)


@router.post("/products/save")
def add(current: CurrentPage, form: Annotated[ProductForm, Form()]) -> Response:
    """Only adds. A known product is edited on its own page, where its values can be seen."""
    if known := product_if_known(current.workspace, form.name):
        is_same = squeezed(form.name) == squeezed(known["name"])
        code = "products.exists" if is_same else "products.exists_as"
        return _products_page(current, 1, Note(code, name=known["name"], typed=form.name), form, known)
    said = form.said()
    try:
        added = add_product(
            current.workspace,
            form.name,
            is_it=said["is_it"],
            description=form.description or None,
            watch=form.watch or None,
            watch_if_new=False,
            search_phrases=said["search_phrases"] or (),
            aliases=said["aliases"] or (),
            excluded_words=said["excluded_words"] or (),
            shop_urls=said["shop_urls"] or (),
        )
    except EXPLAINED_ERRORS as error:
        return _products_page(current, 1, error.note, form)
    return current.go(
        "/products", done="watched" if added.is_newly_watched else "saved", added=added.product["name"]
    )


@router.post("/products/edit")
def edit(current: CurrentPage, form: Annotated[ProductForm, Form()]) -> Response:
    try:
        edited = edit_product(current.workspace, form.said())
    except EXPLAINED_ERRORS as error:
        return _product_page(current, form.name, error.note, form.said())
    return current.go("/product", name=edited["name"], done="saved")


@router.post("/products/watch")
def watch(current: CurrentPage, name: Posted, is_watched: Annotated[bool, Form()]) -> Response:
    set_watched(current.workspace, name, is_watched)
    return current.go("/product", name=name, done="watched" if is_watched else "unwatched")


@router.post("/products/rename")
def rename(current: CurrentPage, name: Posted, new_name: Posted = "") -> Response:
    try:
        renamed = rename_product(current.workspace, name, new_name)
    except EXPLAINED_ERRORS as error:
        return _product_page(current, name, error.note)
    return current.go("/product", name=renamed["name"], done="renamed")


@router.post("/products/merge")
def merge(current: CurrentPage, name: Annotated[list[Text], Form()], into: Posted) -> Response:
    merge_products(current.workspace, name, into)
    return current.go("/products", done="merged")


@router.post("/products/unmerge")
def unmerge(current: CurrentPage, name: Posted) -> Response:
    unmerge_product(current.workspace, name)
    return current.go("/products", done="unmerged")


@router.post("/products/remove")
def remove(current: CurrentPage, name: Posted) -> Response:
    try:
        remove_product(current.workspace, name)
    except EXPLAINED_ERRORS as error:
        return _product_page(current, name, error.note)
    return current.go("/products", done="removed")


def _product_page(
    current: Page,
    name: str,
    problem: Message | None = None,
    typed: SaidOfProduct | None = None,
    suggested: Suggestions | None = None,
) -> Response:
    """After a refusal, the form holds what was typed."""
    workspace = current.workspace
    row = product_named(workspace, name)
    return current.show(
        "product",
        400 if problem else 200,
        problem=current.wording(problem),
        product={**row, **(typed or {})},
        warnings=product_warnings(workspace, row),
        merged=merged_names(workspace, row),
        others=[other["name"] for other in list_products(workspace) if other["name"] != row["name"]],
        suggested=suggested,
    )
