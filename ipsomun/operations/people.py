"""Whom an address, an id, an e-mail address or a phone number stands for."""

import re

import sqlalchemy as sa

from crawlers.files.tables.rows import is_contact, mobile_in_number
from crawlers.naver_blog.addresses import parse_address
from crawlers.shops.marks import contact_id
from ipsomun.errors import UserError
from ipsomun.operations.portraits import blogs_called
from ipsomun.warehouse.forgotten import Person
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments
from ipsomun.warehouse.tables.consumers.facts import fact_opinions
from ipsomun.warehouse.tables.shop import fact_reviews
from scoring.consumers.namesakes import OPINIONS, name_in_shop

_ADDRESS = re.compile(r"naver\.(?:com|me)|\.blog\.me|://", re.IGNORECASE)
_PHONE = re.compile(r"(?:0|820?)(2|\d\d)(\d{3,4})(\d{4})")
_IN_SHOP = re.compile(r"(.+) \(([^()]+)\)")
_BLOGS = (fact_bloggers.c.blog_id, fact_comments.c.author_id)
_REVIEWERS = (fact_reviews.c.reviewer, fact_opinions.c.user)


class NotAnId(UserError):
    """A blog's nickname or title was given. The note's `blogs` are those that have it."""


def people_meant(connection: sa.Connection, typed: str, *, is_reviewer: bool = False) -> list[Person]:
    """One person, under each name that they may be stored by. A bare id is a blog's, if one has it."""
    if not (typed := typed.strip()):
        raise UserError("operations.forget.nobody")
    if "/" not in typed and is_contact(typed):
        return _under_every_spelling(typed)
    if _ADDRESS.search(typed):
        return [Person(parse_address(typed).blog_id, "blog")]
    name = typed.removeprefix("@")
    if not is_reviewer and _is_stored(connection, name, _BLOGS):
        return [Person(name, "blog")]
    # Nicknames are neither unique nor lasting, so nobody is erased or kept out by one.
    if not is_reviewer and (blogs := blogs_called(connection, name)):
        raise NotAnId("operations.forget.is_nickname", name=name, blogs=blogs)
    if (found := _IN_SHOP.fullmatch(name)) and found[2] in _shops_of(connection, found[1]):
        return [Person(found[1], "reviewer", found[2])]
    if len(set(shops := _shops_of(connection, name)) - {OPINIONS}) > 1:
        raise UserError(
            "consumers.error.namesakes", user=name, names=[name_in_shop(name, at) for at in shops]
        )
    person = Person(name, "reviewer" if is_reviewer or _is_stored(connection, name, _REVIEWERS) else None)
    return [person, *(_under_every_spelling(mobile) if (mobile := mobile_in_number(name)) else ())]


def has_namesake(connection: sa.Connection, person: Person) -> bool:
    return person.role == "blog" and _is_stored(connection, person.name, _REVIEWERS)


def _shops_of(connection: sa.Connection, name: str) -> list[str]:
    is_theirs = sa.func.lower(fact_reviews.c.reviewer) == name.lower()
    shops = sorted(connection.scalars(sa.select(fact_reviews.c.shop).distinct().where(is_theirs)))
    return [*shops, OPINIONS] if _is_stored(connection, name, (fact_opinions.c.user,)) else shops


def _is_stored(connection: sa.Connection, name: str, columns: tuple[sa.Column[str], ...]) -> bool:
    matches = (sa.exists().where(sa.func.lower(column) == name.lower()) for column in columns)
    return bool(connection.scalar(sa.select(sa.or_(*matches))))


def _under_every_spelling(contact: str) -> list[Person]:
    return [Person(name, "reviewer") for each in _spellings(contact) for name in (each, contact_id(each))]


def _spellings(contact: str) -> list[str]:
    """Only a hash of a contact is stored, so each usual way to write a number has to be tried."""
    if "@" in contact or not (found := _PHONE.fullmatch(re.sub(r"\D", "", contact))):
        return [contact]
    area, *rest = found.groups()
    starts = (f"0{area}", f"+82{area}", f"+82 {area}", f"+82-{area}")
    written = [gap.join((start, *rest)) for start in starts for gap in ("", "-", " ", ".")]
    as_numbers = (f"{country}{area}{''.join(rest)}" for country in ("", "82"))
    return [contact, *written, *filter(mobile_in_number, as_numbers)]
