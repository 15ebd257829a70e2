"""Visiting a blog: its profile, its list of posts and its visitor counter."""

from contextlib import suppress
from functools import partial
from typing import Literal

from crawlers.engine.readings import Reading
from crawlers.engine.replies import Steps, Unread
from crawlers.naver_blog import blog, site
from crawlers.naver_blog.crawl.rounds import Errand, Round, mobile_or_desktop, referer_of
from crawlers.notes import Note
from crawlers.records.blog import Blogger
from crawlers.records.crawl import Outcome

LIST_PAGE = 30
# After these, asking again on another night may well succeed.
PASSING = (Outcome.BLOCKED, Outcome.FAILED, Outcome.CAPPED, Outcome.SIGN_IN_WANTED, Outcome.NOT_UNDERSTOOD)


class Visitor:
    def __init__(self, crawl: Round) -> None:
        self._round, self._now = crawl, crawl.now
        self._visited: set[str] = set()

    def visit(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        """The list is read as far as the latest `posts`. Once a crawl."""
        if blog_id not in self._visited:
            self._visited.add(blog_id)
            yield from self._visit(errand, blog_id, posts)

    def _visit(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        asked_id = blog_id
        with self._round.reading(site.PROFILES, errand) as profile:
            asked_id = yield from self._profile(profile, blog_id)
        if profile.outcome == Outcome.HIDDEN:
            self._close(profile, blog_id, "private")
            return
        with self._round.reading(site.POST_LISTS, errand) as listing:
            yield from self._list(listing, blog_id, asked_id, posts)
        if listing.outcome == Outcome.GONE and profile.outcome != Outcome.FINISHED:
            self._close(listing, blog_id, "gone")
            return
        with self._round.reading(site.VISITORS, errand) as counter:
            url = f"https://{site.DESKTOP}/NVisitorgp4Ajax.naver?blogId={asked_id}"
            days = yield from counter.get(url, partial(blog.parse_visitors, blog_id=blog_id))
            yield counter.item(days)
        mark = Blogger(blog_id=blog_id, observed_at=self._now())
        mark.is_counter_hidden = {Outcome.FINISHED: False, Outcome.HIDDEN: True}.get(counter.outcome)
        outcomes = [profile.outcome, listing.outcome, counter.outcome]
        if not any(outcome in PASSING for outcome in outcomes) and set(outcomes) != {Outcome.DISALLOWED}:
            self._round.blogs[blog_id].visited_at = mark.post_list_read_at = mark.observed_at
        if Outcome.FINISHED in outcomes or self._round.blogs[blog_id].posts:
            yield listing.item(beside=[mark])

    def _close(self, reading: Reading, blog_id: str, state: Literal["private", "gone"]) -> None:
        """A mistyped id leaves no blogger behind."""
        self._round.closed_blogs.add(blog_id)
        if state == "private" or self._round.blogs[blog_id].posts:
            now = self._now()
            mark = Blogger(blog_id=blog_id, state=state, post_list_read_at=now, observed_at=now)
            self._round.closures.note_closed(site.PROFILES, reading.item(beside=[mark]))

    def _profile(self, reading: Reading, blog_id: str) -> Steps[str]:
        """The id that the API knows the blog by. Only the desktop site knows a second or former one."""

        def read(asked_id: str) -> Steps[Blogger]:
            url, parse = (
                f"https://{site.MOBILE}/api/blogs/{asked_id}",
                partial(blog.parse_profile, blog_id=blog_id),
            )
            return reading.get(url, parse, headers=referer_of(asked_id), statuses=(400, 404))

        asked_id = blog_id
        try:
            blogger = yield from read(blog_id)
        except Unread as unread:
            if unread.outcome == Outcome.GONE:
                with suppress(Unread):
                    asked_id = yield from reading.get(f"https://{site.DESKTOP}/{blog_id}", blog.parse_landing)
            if asked_id == blog_id:
                raise
            blogger = yield from read(asked_id)
        self._round.blogs[blog_id].blog_no = blogger.blog_no
        self._round.closures.note_open(site.PROFILES)
        yield reading.item([blogger])
        return asked_id

    def _list(self, reading: Reading, blog_id: str, asked_id: str, wanted: int | None) -> Steps[None]:
        def read_page(url: str) -> Steps[blog.PostList]:
            parse = blog.parse_mobile_list if site.MOBILE in url else blog.parse_desktop_list
            return reading.get(
                url, partial(parse, blog_id=blog_id), headers=referer_of(asked_id), statuses=(400, 404)
            )

        seen: set[str] = set()
        number = 0
        while wanted is None or len(seen) < max(wanted, 1):
            number += 1
            page = yield from mobile_or_desktop(
                read_page,
                f"https://{site.MOBILE}/api/blogs/{asked_id}/post-list?categoryNo=0&itemCount={LIST_PAGE}&page={number}",
                f"https://{site.DESKTOP}/PostTitleListAsync.naver?blogId={asked_id}&currentPage={number}"
                f"&countPerPage={LIST_PAGE}&categoryNo=0",
            )
            new = [post for post in page.posts if post.log_no not in seen]
            if page.posts and not new:
                raise Unread(Outcome.CAPPED, Note("collecting.blog.list_repeated", page=number))
            seen.update(post.log_no for post in new)
            stored = [record for post in new for record in self._round.note(post, is_from_own_list=True)]
            yield reading.listed_item(new, stored)
            if len(page.posts) < LIST_PAGE or len(seen) >= (page.total or float("inf")):
                return
