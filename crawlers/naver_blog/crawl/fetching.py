"""Fetching what is due of one post: its page, images, comments and likes."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from crawlers.engine.replies import Reply, Steps, Unread
from crawlers.naver_blog import reactions, site
from crawlers.naver_blog.crawl.rounds import Errand, Round, mobile_or_desktop, referer_of
from crawlers.naver_blog.plan import KnownPost
from crawlers.naver_blog.post_page import parse_post
from crawlers.notes import Note
from crawlers.records.blog import Comment, CommentReading, Image, Post
from crawlers.records.crawl import Outcome

COMMENT_PAGE = 100
MOST_COMMENT_PAGES = 20
MEDIA_COUNTS = ("image_count", "sticker_count", "gif_count", "video_count", "map_count")


class Fetcher:
    def __init__(self, crawl: Round) -> None:
        self._round, self._plan, self._now = crawl, crawl.plan, crawl.now
        self._begun_posts: set[tuple[str, str]] = set()
        self._asked_pages: dict[tuple[str, str], bool] = {}
        """Whether each was read."""

    def lacks_page(self, blog_id: str, log_no: str) -> bool:
        known = self._known(blog_id, log_no)
        is_open = blog_id not in self._round.closed_blogs and (blog_id, log_no) not in self._asked_pages
        return is_open and known.page_read_at is None and known.is_page_due(self._now())

    def lacks_any(self, blog_id: str, log_no: str) -> bool:
        if (blog_id, log_no) in self._begun_posts or blog_id in self._round.closed_blogs:
            return False
        known = self._known(blog_id, log_no)
        is_owed = self._plan.owed_images.get((blog_id, log_no)) or known.are_comments_due
        return known.is_page_due(self._now()) or (
            known.state == "live" and bool(is_owed or known.like_count is None)
        )

    def page(self, errand: Errand, blog_id: str, log_no: str) -> Steps[None]:
        """Only the page, once a crawl. Its images are then owed."""
        if (key := (blog_id, log_no)) not in self._asked_pages and blog_id not in self._round.closed_blogs:
            self._asked_pages[key] = False
            if post := (yield from self._page(errand, blog_id, log_no, self._known(*key))):
                self._asked_pages[key] = True
                self._plan.owed_images[key] = [image["url"] for image in post.images or ()]

    def post(self, errand: Errand, blog_id: str, log_no: str, *, again: bool = False) -> Steps[None]:
        if (key := (blog_id, log_no)) in self._begun_posts or blog_id in self._round.closed_blogs:
            return
        self._begun_posts.add(key)
        known = self._known(*key)
        if again or known.is_page_due(self._now()):
            yield from self.page(errand, *key)
        if known.state != "live" or not self._asked_pages.get(key, True):
            return
        for url in self._plan.owed_images.get(key, ()):
            yield from self._image(errand, url)
        if known.are_comments_due or (again and known.comment_count):
            yield from self._comments(errand, blog_id, log_no, known)
        if known.like_count is None or again:
            yield from self._likes(errand, blog_id, log_no)

    def _known(self, blog_id: str, log_no: str) -> KnownPost:
        return self._round.blogs[blog_id].posts.setdefault(log_no, KnownPost())

    def _page(self, errand: Errand, blog_id: str, log_no: str, known: KnownPost) -> Steps[Post | None]:
        with self._round.reading(site.POSTS, errand) as reading:
            post, blogger = yield from mobile_or_desktop(
                partial(reading.get, parse=parse_post, statuses=(404, 410)),
                f"https://{site.MOBILE}/{blog_id}/{log_no}",
                f"https://{site.DESKTOP}/PostView.naver?blogId={blog_id}&logNo={log_no}",
            )
            if post.log_no != log_no:
                raise Unread(Outcome.GONE, Note("collecting.blog.other_post"))
            if known.has_text and not post.text:
                raise Unread(Outcome.NOT_UNDERSTOOD, Note("collecting.blog.no_paragraphs"))
            # A blog that changed its address redirects. It stays under the id that we know it by.
            post.blog_id = blogger.blog_id = blog_id
            yield reading.listed_item([post], [*self._found_and_missed(post), blogger])
            self._round.closures.note_open(site.POSTS)
            self._round.blogs[blog_id].learn(blogger)
            known.state, known.has_text, known.page_read_at = "live", bool(post.text), post.page_read_at
            known.comment_count = known.comment_count if post.comment_count is None else post.comment_count
            return post
        if reading.outcome in (Outcome.GONE, Outcome.HIDDEN):
            now = self._now()
            closed = Post(blog_id=blog_id, log_no=log_no, page_read_at=now, observed_at=now)
            known.state = closed.state = "gone" if reading.outcome == Outcome.GONE else "private"
            self._round.closures.note_closed(site.POSTS, reading.item(beside=[closed]))
        return None

    def _found_and_missed(self, post: Post) -> list[Post]:
        """Media that the body seems to lack are stored undated, so a parser that misses them erases nothing.

        A post that is asked for afresh is being checked, and there a photo taken out has to show.
        """
        if self._plan.posts_to_refetch:
            return [post]
        missed: dict[str, Any] = {name: 0 for name in MEDIA_COUNTS if not getattr(post, name)}
        if not post.image_count:
            missed["images"] = post.images
        blanks: dict[str, Any] = dict.fromkeys(missed)
        return [Post(blog_id=post.blog_id, log_no=post.log_no, **missed), replace(post, **blanks)]

    def _image(self, errand: Errand, url: str) -> Steps[None]:
        """An outside image is never asked for: an agency's banner counts its views."""
        if url in self._plan.settled_images or not site.is_own_image(url):
            return
        self._plan.settled_images.add(url)
        with self._round.reading(site.IMAGES, errand) as reading:
            content = yield from reading.get(url, _image_bytes)
            yield reading.item(
                [Image(url=url, outcome=Outcome.FINISHED, content=content, observed_at=self._now())]
            )
        if reading.unread:
            yield reading.item(beside=[Image(url=url, outcome=reading.outcome, observed_at=self._now())])

    def _comments(self, errand: Errand, blog_id: str, log_no: str, known: KnownPost) -> Steps[None]:
        blog_no = self._round.blogs[blog_id].blog_no
        found: dict[str, Comment | None] = {}
        is_whole = False
        with self._round.reading(site.COMMENTS, errand) as reading:
            if not blog_no:
                raise Unread(Outcome.NOT_UNDERSTOOD, Note("collecting.blog.no_number"))
            parse = partial(reactions.parse_comments, blog_id=blog_id, log_no=log_no)
            referer = referer_of(f"{blog_id}/{log_no}")
            for number in range(1, MOST_COMMENT_PAGES + 1):
                page = yield from reading.get(_comments_url(blog_no, log_no, number), parse, headers=referer)
                is_repeat = page.comments.keys() <= found.keys()
                found |= page.comments
                if is_repeat or number >= page.page_count:
                    break
            is_whole = True
            if number < page.page_count:
                raise Unread(Outcome.CAPPED, Note("collecting.blog.comments_capped", comments=len(found)))
        comments = reactions.in_order(found)
        now = self._now()
        mark = Post(blog_id=blog_id, log_no=log_no, comments_read_at=now, observed_at=now)
        mark.comment_count_when_read = known.comment_count
        marks: list[Post | CommentReading] = [mark] if is_whole else []
        # Fewer than the post counts may be a list cut short, which says nothing of the others.
        if not reading.unread and known.comment_count is not None and len(found) >= known.comment_count:
            marks.append(reactions.whole_reading(blog_id, log_no, comments, now))
        yield reading.item(comments, beside=marks)

    def _likes(self, errand: Errand, blog_id: str, log_no: str) -> Steps[None]:
        query = urlencode({"pool": "blogid", "q": f"BLOG[{blog_id}_{log_no}]"})
        with self._round.reading(site.LIKES, errand) as reading:
            url = f"https://{site.APIS}/blogserver/like/v1/search/contents?{query}"
            referer = referer_of(f"{blog_id}/{log_no}")
            likes = yield from reading.get(url, reactions.parse_likes, headers=referer)
            yield reading.item(
                [Post(blog_id=blog_id, log_no=log_no, like_count=likes, observed_at=self._now())]
            )


def _image_bytes(reply: Reply) -> bytes:
    if not reply.body or reply.body[:200].lstrip().startswith((b"<", b"{")):
        raise Unread(Outcome.FAILED, Note("collecting.blog.no_image"))
    return reply.body


def _comments_url(blog_no: str, log_no: str, page: int) -> str:
    query = {
        "ticket": "blog",
        "pool": "blogid",
        "objectId": f"{blog_no}_201_{log_no}",
        "groupId": blog_no,
        "templateId": "default",
        "lang": "ko",
        "listType": "OBJECT",
        "pageType": "more",
        "page": page,
        "pageSize": COMMENT_PAGE,
        "showReply": "true",
    }
    return f"https://{site.APIS}/commentBox/cbox/web_naver_list_json.json?{urlencode(query)}"
