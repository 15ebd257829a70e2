"""Visiting a blog: its profile, its list of posts and its visitor counter."""

from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import Literal

from crawlers.engine.readings import Reading
from crawlers.engine.replies import Steps, Unread
from crawlers.naver_blog import blog, site
from crawlers.naver_blog.crawl.rounds import Errand, Round, mobile_or_desktop, referer_of
from crawlers.notes import Note
from crawlers.records.blog import Blogger
from crawlers.records.crawl import Outcome

LIST_PAGE = 30
PARTS = (site.PROFILES, site.POST_LISTS, site.VISITORS)
# After these, asking again on another night may well succeed.
PASSING = (Outcome.BLOCKED, Outcome.FAILED, Outcome.CAPPED, Outcome.SIGN_IN_WANTED, Outcome.NOT_UNDERSTOOD)


class Visitor:
    """Each of the three is asked for once a crawl."""

    def __init__(self, crawl: Round) -> None:
        self._round, self._now = crawl, crawl.now
        self._visited: set[str] = set()
        self._endings: dict[tuple[str, str], Outcome] = {}
        self._present_ids: dict[str, str] = {}

    def lacks_counter(self, blog_id: str) -> bool:
        return self._may_ask(site.VISITORS, blog_id) and not self._round.blogs[blog_id].is_counter_asked

    def lacks_list(self, blog_id: str) -> bool:
        return self._may_ask(site.POST_LISTS, blog_id) and not self._round.blogs[blog_id].visited_at

    def lacks_profile(self, blog_id: str) -> bool:
        return self._may_ask(site.PROFILES, blog_id) and not self._round.blogs[blog_id].has_profile

    def lacks_any(self, blog_id: str) -> bool:
        return self.lacks_profile(blog_id) or self.lacks_list(blog_id) or self.lacks_counter(blog_id)

    def complete(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        """Only what no crawl has read."""
        if not self._round.blogs[blog_id].visited_at:
            yield from self.visit(errand, blog_id, posts)
        if self.lacks_profile(blog_id):
            yield from self._ask_profile(errand, blog_id)
        if self.lacks_counter(blog_id):
            yield from self.counter(errand, blog_id)

    def visit(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        """All three. The list is read as far as the latest `posts`."""
        if blog_id in self._visited:
            return
        self._visited.add(blog_id)
        yield from self._ask_profile(errand, blog_id)
        yield from self._ask_list(errand, blog_id, posts)
        yield from self.counter(errand, blog_id)
        if blog_id not in self._round.closed_blogs:
            outcomes = {self._endings[source, blog_id] for source in PARTS}
            if outcomes.isdisjoint(PASSING) and outcomes != {Outcome.DISALLOWED}:
                yield from self._mark_visited(errand, blog_id, is_known=Outcome.FINISHED in outcomes)

    def post_list(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        """By itself. Only the profile tells a blog that is gone from one that has changed its id."""
        yield from self._ask_list(errand, blog_id, posts)
        if (ending := self._endings.get((site.POST_LISTS, blog_id))) == Outcome.FINISHED:
            yield from self._mark_visited(errand, blog_id, is_known=True)
        elif ending == Outcome.GONE:
            del self._endings[site.POST_LISTS, blog_id]
            self._endings.pop((site.VISITORS, blog_id), None)
            yield from self.visit(errand, blog_id, posts)
            self._endings.setdefault((site.POST_LISTS, blog_id), ending)

    def counter(self, errand: Errand, blog_id: str) -> Steps[None]:
        if not self._may_ask(site.VISITORS, blog_id):
            return
        known, asked_id = self._round.blogs[blog_id], self._present_ids.get(blog_id, blog_id)
        with self._round.reading(site.VISITORS, errand) as reading:
            url = f"https://{site.DESKTOP}/NVisitorgp4Ajax.naver?blogId={asked_id}"
            days = yield from reading.get(url, partial(blog.parse_visitors, blog_id=blog_id))
            known.daily_visitors = fmean(day.visitors for day in days) if days else known.daily_visitors
            yield reading.item(days)
        self._endings[site.VISITORS, blog_id] = reading.outcome
        is_hidden = {Outcome.FINISHED: False, Outcome.HIDDEN: True}.get(reading.outcome)
        if is_hidden is False or (is_hidden and (known.posts or known.has_profile)):
            mark = Blogger(blog_id=blog_id, is_counter_hidden=is_hidden, observed_at=self._now())
            yield reading.item(beside=[mark])

    def _may_ask(self, source: str, blog_id: str) -> bool:
        return (source, blog_id) not in self._endings and blog_id not in self._round.closed_blogs

    def _ask_profile(self, errand: Errand, blog_id: str) -> Steps[None]:
        if self._may_ask(site.PROFILES, blog_id):
            with self._round.reading(site.PROFILES, errand) as reading:
                self._present_ids[blog_id] = yield from self._profile(reading, blog_id)
            self._endings[site.PROFILES, blog_id] = reading.outcome
            if reading.outcome == Outcome.HIDDEN:
                self._close(reading, blog_id, "private")

    def _ask_list(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        if not self._may_ask(site.POST_LISTS, blog_id):
            return
        with self._round.reading(site.POST_LISTS, errand) as reading:
            yield from self._list(reading, blog_id, self._present_ids.get(blog_id, blog_id), posts)
        self._endings[site.POST_LISTS, blog_id] = reading.outcome
        profile = self._endings.get((site.PROFILES, blog_id))
        if reading.outcome == Outcome.FINISHED and not profile:
            self._round.closures.note_open(site.PROFILES)
        elif reading.outcome == Outcome.HIDDEN and not profile:
            self._close(reading, blog_id, "private")
        elif reading.outcome == Outcome.GONE and profile not in (None, Outcome.FINISHED):
            self._close(reading, blog_id, "gone")

    def _mark_visited(self, errand: Errand, blog_id: str, *, is_known: bool) -> Steps[None]:
        """The mark follows the list's posts through the pipelines, so it is never stored without them."""
        known = self._round.blogs[blog_id]
        known.visited_at = now = self._now()
        if is_known or known.posts:
            mark = Blogger(blog_id=blog_id, post_list_read_at=now, observed_at=now)
            yield self._round.reading(site.POST_LISTS, errand).item(beside=[mark])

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
        self._round.blogs[blog_id].learn(blogger)
        self._round.blogs[blog_id].has_profile = True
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
