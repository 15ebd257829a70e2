"""Saying who a stored person is, and which blogs a name may have meant, before anyone is erased."""

import difflib
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from ipsomun.warehouse.forgotten import Person
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts
from ipsomun.warehouse.tables.consumers.facts import fact_opinions
from ipsomun.warehouse.tables.shop import fact_reviews
from scoring.notes import Note
from scoring.text.normalise import squeezed

MOST_BLOGS = 5
LEAST_LIKENESS = 0.8
LONGEST_QUOTE = 60
NAVER_MAIL = "@naver.com"
_ALIKE = str.maketrans("oil-", "011_")


def portrait(connection: sa.Connection, names: Sequence[Person]) -> Note | None:
    """`names` are one person's."""
    person = names[0]
    if person.role == "blog":
        return _blog(connection, person.name.lower())
    spelled, review, opinion = [each.name.lower() for each in names], fact_reviews.c, fact_opinions.c
    reviews = sa.select(review.product, review.text).where(sa.func.lower(review.reviewer).in_(spelled))
    opinions = sa.select(opinion.brand, opinion.text).where(sa.func.lower(opinion.user).in_(spelled))
    for query in (reviews.where(review.shop == person.shop) if person.shop else reviews, opinions):
        if found := connection.execute(query.limit(1)).first():
            facts = _facts(subject=found[0], words=found[1])
            return Note("operations.forget.who.reviewer", name=person.name, facts=facts)
    return None


def blogs_called(connection: sa.Connection, name: str) -> list[Note]:
    """Those whose nickname or title it is. Each note has a `blog_id`."""
    return _blogs(connection, _blogs_by_name(connection).get(squeezed(name), ()))


def blogs_like(connection: sa.Connection, name: str) -> list[Note]:
    """Those whose id, nickname or title is close to it."""
    close: dict[str, list[str]] = {}
    own_ids = {blog_id: [blog_id] for blog_id in connection.scalars(sa.select(fact_bloggers.c.blog_id))}
    for known, blog_ids in (*own_ids.items(), *_blogs_by_name(connection).items()):
        close.setdefault(known.translate(_ALIKE), []).extend(blog_ids)
    typed = squeezed(name).translate(_ALIKE)
    found = [typed] if typed in close else difflib.get_close_matches(typed, close, cutoff=LEAST_LIKENESS)
    return _blogs(connection, (blog_id for known in found for blog_id in close[known]))


def blogs_of_mail(connection: sa.Connection, address: str) -> list[Note]:
    """A Naver account's mail and blog usually share its id."""
    blog_id = address.lower().removesuffix(NAVER_MAIL)
    return _blogs(connection, [blog_id]) if address.lower().endswith(NAVER_MAIL) else []


def _blogs_by_name(connection: sa.Connection) -> dict[str, list[str]]:
    blogs: dict[str, list[str]] = {}
    query = sa.select(*fact_bloggers.c["blog_id", "nickname", "blog_name"]).order_by("blog_id")
    for blog_id, *names in connection.execute(query):
        for name in filter(None, names):
            blogs.setdefault(squeezed(name), []).append(blog_id)
    return blogs


def _blogs(connection: sa.Connection, blog_ids: Iterable[str]) -> list[Note]:
    first = list(dict.fromkeys(blog_ids))[:MOST_BLOGS]
    return [blog for blog_id in first if (blog := _blog(connection, blog_id))]


def _blog(connection: sa.Connection, blog_id: str) -> Note | None:
    post, comment = fact_posts.c, fact_comments.c
    names = sa.select(*fact_bloggers.c["nickname", "blog_name"]).filter_by(blog_id=blog_id)
    if blog := connection.execute(names).first():
        titles = sa.select(post.title).where(post.blog_id == blog_id, post.title.is_not(None))
        title = connection.scalar(titles.order_by(post.posted_at.desc().nulls_last(), post.log_no).limit(1))
        facts = _facts(nickname=blog.nickname, blog_name=blog.blog_name, title=title)
    elif words := connection.scalar(sa.select(comment.text).where(comment.author_id == blog_id).limit(1)):
        facts = _facts(comment=words)
    else:
        return None
    return Note("operations.forget.who.blog", blog_id=blog_id, facts=facts)


def _facts(**texts: str | None) -> list[Note]:
    return [
        Note(f"operations.forget.who.{kind}", text=" ".join(text.split())[:LONGEST_QUOTE])
        for kind, text in texts.items()
        if text
    ]
