"""Audiences, brand preference, recommendations and rules."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.consumers import results
from ipsomun.consumers.brand_texts import brand_texts, text_counts
from ipsomun.consumers.product_brands import correct_brand, reviewed_products, take_back_brand
from ipsomun.consumers.rows import AUDIENCE_COLUMNS
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Posted, Text
from ipsomun.web.listing import page_of
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/consumers")
ROWS_A_PAGE = 25
MOST_ROWS = 500


@router.get("")
def brands(current: CurrentPage, search: Text = "", page: int = 1) -> Response:
    rows = page_of(results.brand_rows(current.workspace, search), page, ROWS_A_PAGE)
    return current.show("consumers/brands", brands=rows, search=search, nobody=_why_nobody(current))


@router.get("/brand")
def brand(current: CurrentPage, name: Text, only_new: bool = False, page: int = 1) -> Response:
    profile = results.brand_profile(current.workspace, name)
    rows = results.audience_rows(current.workspace, name, None, only_new=only_new) if profile["tags"] else []
    return current.show(
        "consumers/brand",
        brand=profile,
        audience=page_of(rows, page, ROWS_A_PAGE),
        only_new=only_new,
        text_counts=text_counts(current.workspace, profile["brand"]),
        why_empty=results.why_no_audience(results.consumers_run(current.workspace), profile),
    )


@router.get("/texts")
def texts(current: CurrentPage, name: Text, tag: Text = "", page: int = 1) -> Response:
    workspace, profile = current.workspace, results.brand_profile(current.workspace, name)
    places = page_of(range(text_counts(workspace, profile["brand"]).get(tag, 0)), page, ROWS_A_PAGE)
    shown = replace(places, rows=brand_texts(workspace, profile["brand"], tag, places.rows))
    return current.show("consumers/texts", brand=profile, tag=tag, user=None, texts=shown)


@router.get("/mentions")
def mentions(current: CurrentPage, name: Text, user: Text, page: int = 1) -> Response:
    from ipsomun.consumers.user_mentions import mentioning_texts

    workspace, profile = current.workspace, results.brand_profile(current.workspace, name)
    results.require_tags(profile)
    user = results.user_profile(workspace, user)["user"]
    counted = mentioning_texts(workspace, user, profile["tags"])
    return current.show(
        "consumers/texts",
        brand=profile,
        user=user,
        mention_count=sum(count for _, count in counted),
        texts=page_of([text for text, _ in counted], page, ROWS_A_PAGE),
    )


@router.get("/audience.xlsx")
def audience_file(current: CurrentPage, name: Text, only_new: bool = False) -> Response:
    t = current.wording
    heads = {column: f"consumers.audience.{column}" for column in AUDIENCE_COLUMNS}
    rows = results.audience_rows(current.workspace, name, None, only_new=only_new)
    worded = ({**row, "reason": t(row["reason"])} for row in rows)
    return current.table(f"{name} {t('consumers.audience.title')}", "xlsx", worded, heads)


@router.get("/products")
def products(current: CurrentPage, search: Text = "", page: int = 1) -> Response:
    rows = page_of(reviewed_products(current.workspace, search), page, ROWS_A_PAGE)
    return current.show("consumers/products", products=rows, search=search)


@router.post("/products")
def set_brand(
    current: CurrentPage,
    product: Posted,
    brand: Posted = "",
    undo: Annotated[bool, Form()] = False,
    search: Posted = "",
    page: Annotated[int, Form()] = 1,
) -> Response:
    if undo:
        take_back_brand(current.workspace, product)
    else:
        correct_brand(current.workspace, product, brand, current.user)
    return current.go("/consumers/products", search=search, page=page, done="brand")


@router.get("/users")
def users(current: CurrentPage, search: Text = "", page: int = 1) -> Response:
    rows = page_of(results.user_rows(current.workspace, search, MOST_ROWS), page, ROWS_A_PAGE)
    return current.show(
        "consumers/users", users=rows, search=search, most=MOST_ROWS, nobody=_why_nobody(current)
    )


@router.get("/user")
def user(current: CurrentPage, name: Text) -> Response:
    workspace = current.workspace
    return current.show(
        "consumers/user",
        user=results.user_profile(workspace, name),
        preferences=results.preference_rows(workspace, name),
        recommendations=results.recommendation_rows(workspace, name),
    )


@router.get("/rules")
def rules(current: CurrentPage, level: Literal["product", "brand"] = "product", page: int = 1) -> Response:
    rows = page_of(results.rule_rows(current.workspace, level, MOST_ROWS), page, ROWS_A_PAGE)
    return current.show("consumers/rules", rules=rows, level=level, nobody=_why_nobody(current))


@router.get("/trials")
def trials(current: CurrentPage) -> Response:
    run = results.consumers_run(current.workspace)
    return current.show("consumers/trials", notes=results.run_notes(run) if run else [])


def _why_nobody(current: CurrentPage) -> Message | None:
    return results.why_nobody(results.consumers_run(current.workspace))
