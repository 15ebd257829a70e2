"""The watch list."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from ipsomun.products.choices import product_named
from ipsomun.products.merge_suggestions import merge_suggestions
from ipsomun.products.renaming import merge_products
from ipsomun.products.watch_list import add_product, add_words, list_products, remove_product
from ipsomun.subjects.suggestions import suggest_words
from ipsomun.web.forms import Posted, Text, listed
from ipsomun.web.host import NIGHTLY
from ipsomun.web.listing import page_of
from ipsomun.web.pages.ranking.product_list import ListFilters, ranking
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.selection import Selected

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
    replace: bool = False


@router.get("/")
def first_page(current: CurrentPage, selected: Selected, filters: ListFilters) -> Response:
    return ranking(current, selected, filters) if selected.is_ranked else products(current, filters.page)


@router.get("/products")
def products(current: CurrentPage, page: int = 1) -> Response:
    rows = sorted(
        list_products(current.workspace), key=lambda row: (not row["is_watched"], -row["post_count"])
    )
    latest = next(iter(current.host.runs(NIGHTLY)), None)
    return current.show(
        "products",
        products=page_of(rows, page, PRODUCTS_A_PAGE),
        latest_run=latest,
        alike=merge_suggestions(current.workspace),
    )


@router.get("/product")
def product(current: CurrentPage, name: Text) -> Response:
    row = product_named(current.workspace, name)
    others = [other["name"] for other in list_products(current.workspace) if other["name"] != row["name"]]
    return current.show(
        "product", product=row, others=others, suggested=suggest_words(current.workspace, name)
    )


@router.post("/products/save")
def save(current: CurrentPage, form: Annotated[ProductForm, Form()]) -> Response:
    saved = add_product(
        current.workspace,
        form.name,
        is_it=form.kind == "it" if form.kind else None,
        search_phrases=listed(form.search_phrases),
        aliases=listed(form.aliases),
        excluded_words=listed(form.excluded_words),
        description=form.description,
        shop_urls=form.shop_urls.split(),
        replace=form.replace,
    )
    return current.go("/products", done="watched" if saved.is_newly_watched else "saved")


@router.post("/products/words")
def take_words(
    current: CurrentPage,
    name: Posted,
    aliases: Annotated[list[Text], Form(default_factory=list)],
    search_phrases: Annotated[list[Text], Form(default_factory=list)],
) -> Response:
    if not aliases and not search_phrases:
        raise Refusal(400, "subjects.suggested.none_ticked")
    add_words(current.workspace, name, aliases, search_phrases)
    return current.go("/product", name=name, done="saved")


@router.post("/products/merge")
def merge(current: CurrentPage, name: Annotated[list[Text], Form()], into: Posted) -> Response:
    merge_products(current.workspace, name, into)
    return current.go("/products", done="merged")


@router.post("/products/remove")
def remove(current: CurrentPage, name: Posted) -> Response:
    remove_product(current.workspace, name)
    return current.go("/products", done="removed")
