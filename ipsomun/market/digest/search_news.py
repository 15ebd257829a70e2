"""A week's moves in search, and the bloggers who are new to the top."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

import sqlalchemy as sa

from crawlers.records.search import TOP
from ipsomun.market.digest.news import Detail, Findings, News, Week
from ipsomun.market.positions.overview import Followed, read_followed
from ipsomun.market.positions.readings import Reading, Search, is_top
from ipsomun.market.positions.shares import Place, read_top
from ipsomun.market.positions.tracks import Track, tracks_of
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.market.positions import search_positions
from scoring.notes import Note

OLDEST_BASELINE = timedelta(days=8)
"""Before the week. A change since an older reading may be no news of this week."""
LEAST_MOVE = 3
LEAST_RIVAL_CHANGE = 2


def search_findings(connection: sa.Connection, product: StoredProduct, week: Week) -> Findings:
    followed, found = read_followed(connection, product, week.until), Findings()
    covered = set()
    for search, readings in followed.readings.items():
        if len(compared := _compared(readings, week)) > 1:
            top = read_top(connection, search, compared, followed.holders)
            found.news += _moves(connection, followed, search, [compared[0], compared[-1]], top)
            found.news += _new_bloggers(connection, search, top)
            if week.is_covered_by(compared[-1].day):
                covered.add(search.phrase)
    if covered:
        found.read.append(Note("digest.source.searches", count=len(covered)))
    for phrase in (phrase for phrase in followed.phrases if phrase not in covered):
        own = (each for search, days in followed.readings.items() if search.phrase == phrase for each in days)
        if last := max((each.day for each in own if each.has_top), default=None):
            code = "digest.gap.search_once" if week.is_covered_by(last) else "digest.gap.search"
            found.gaps.append(Note(code, phrase=phrase, day=last.isoformat()))
        else:
            unread = Note("digest.gap.search_never", phrase=phrase)
            # Beside phrases that were read, it most likely has no results.
            (found.gaps if product["is_watched"] and not covered else found.hints).append(unread)
    return found


def _compared(readings: list[Reading], week: Week) -> list[Reading]:
    """The week's readings, after the last one before it."""
    whole = [each for each in readings if each.has_top and each.day >= week.since - OLDEST_BASELINE]
    before = [each for each in whole if each.day < week.since]
    return before[-1:] + whole[len(before) :]


def _moves(
    connection: sa.Connection,
    followed: Followed,
    search: Search,
    ends: list[Reading],
    top: dict[date, list[Place]],
) -> Iterator[News]:
    first, last = (Counter(place.post.holder for place in top[each.day]) for each in ends)
    changes = [
        Note("digest.search.places", holder=holder.text, before=first[holder], after=last[holder])
        for holder in sorted(first | last, key=lambda holder: holder.key)
        if holder.side != "unknown"
        and abs(last[holder] - first[holder]) >= (1 if holder.side == "ours" else LEAST_RIVAL_CHANGE)
    ]
    tracks = tracks_of(connection, followed.hired, {search: ends})
    if details := [detail for track in tracks if (detail := _move(track))]:
        changes.append(Note("digest.search.hired", count=len(details)))
    if changes:
        since, until = (each.day.isoformat() for each in ends)
        text = Note("digest.search.moves", search=search.text, since=since, until=until, changes=changes)
        yield News("search", text, details, search=search)


def _move(track: Track) -> Detail | None:
    if not track.spots:
        return None
    post, first, last = track.post, track.spots[0], track.spots[-1]
    if len(track.spots) == 1:
        code = "new" if is_top(last.position) else None
    elif track.fall:
        code = "fell"
    elif is_top(last.position) and not is_top(first.position):
        code = "entered"
    else:
        is_far = abs((last.position or 0) - (first.position or 0)) >= LEAST_MOVE
        code = "moved" if is_top(last.position) and is_far else None
    if not code:
        return None
    text = Note(f"digest.move.{code}", who=post.nickname or post.blog_id, before=first.text, after=last.text)
    return Detail(text, *post.key)


def _new_bloggers(connection: sa.Connection, search: Search, top: dict[date, list[Place]]) -> Iterator[News]:
    """Those whom we hired are among the moves."""
    baseline, *days = top
    best: dict[str, Place] = {}
    for place in sorted((place for day in days for place in top[day]), key=lambda place: place.position):
        if not place.post.campaign:
            best.setdefault(place.post.blog_id, place)
    stored = search_positions.c
    earlier = sa.select(stored.blog_id).distinct().where(search.selects(search_positions))
    earlier = earlier.where(stored.blog_id.in_(best), stored.position <= TOP, stored.day <= baseline)
    known = set(connection.scalars(earlier))
    details = [
        Detail(
            Note(
                "digest.new_blogger",
                who=post.nickname or post.blog_id,
                position=position,
                day=day.isoformat(),
                title=post.title,
            ),
            *post.key,
        )
        for blog_id, (day, position, post) in best.items()
        if blog_id not in known
    ]
    if details:
        text = Note("digest.new_bloggers", count=len(details), search=search.text)
        yield News("new_bloggers", text, details, search=search)
