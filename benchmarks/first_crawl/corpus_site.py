"""One of the corpus's real searches, served on loopback through the practice site's routes.

Real: the results and their order, titles, texts, counts of media, likes and comments, visitors, and
neighbours where the corpus has them. Dates are moved together, so that the search was made today.

Made up: the markup, blogs' names, and every image, none of which discloses anything but an agency's banner.
A blog's list has only the posts that the corpus holds, below one private post of today, since the corpus does
not say who had stopped writing. No counter is hidden.
"""

import json
import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas as pd

from benchmarks.inputs.blog_corpus import POST_FILES
from crawlers.korean_time import SEOUL
from crawlers.values import parse_moment
from ipsomun.demo.site.blog_routes import BlogRoutes
from ipsomun.demo.site.practice import PracticeSite
from ipsomun.demo.site.server import Request, Response, json_response
from ipsomun.demo.site.writing import Block, PracticeBlog, PracticeComment, PracticePost
from scoring.text.appended_ocr import split_appended_ocr

MEDIA = {"photo": "Image num", "sticker": "sticker num", "gif": "gif num", "video": "Video num"}
FIGURES = [*MEDIA.values(), "Comment num", "Sympathy num", "weekly viewer mean"]
AGENCY_MARKS = ("revu", "99das", "storyn")
AGENCY_BANNER = "https://www.revu.net/campaign/img.php?made-up"
_NO_NEIGHBOURS = re.compile(r'subscriberCount(?=\\?": 0\b)')


def read_posts(corpus: Path) -> pd.DataFrame:
    files = [pd.read_csv(corpus / "blog" / name, dtype=str) for name in POST_FILES]
    posts = pd.concat(files, ignore_index=True)
    numbers = posts[[*FIGURES, "Buddy num"]].apply(pd.to_numeric, errors="coerce").fillna(0)
    return posts.fillna("").assign(**numbers.clip(lower=0))


class CorpusSite(PracticeSite):
    """Under the real sites' robots.txt, so comments are counted but not read."""

    def __init__(self, posts: pd.DataFrame, phrase: str) -> None:
        super().__init__(seed=0, bloggers=0, robots="real", hidden_counters=0, start=None)
        self.routes[:0] = _ActiveBlogs(self).routes
        self.add_fault("^m.blog", rewrite=lambda page: _NO_NEIGHBOURS.sub("unknown", page))
        results = posts[posts["keyword"] == phrase].drop_duplicates(["blog_id", "log_no"])
        searched_at = _end_of(results["crawl_date"].max())
        theirs = posts[posts["blog_id"].isin(results["blog_id"])]
        self._neighbours = theirs.groupby("blog_id")["Buddy num"].max()
        for row in pd.concat([results, theirs]).drop_duplicates(["blog_id", "log_no"]).to_dict("records"):
            seen_at = _end_of(row["crawl_date"]) if row["crawl_date"] else searched_at
            posted_at = parse_moment(row["Posting Date"], seen_at) if row["Posting Date"] else searched_at
            if posted_at <= searched_at or row["keyword"] == phrase:
                self._add(row, self.now - max(searched_at - posted_at, timedelta(hours=1)))
        self._results = [self.blogs[row.blog_id].posts[row.log_no] for row in results.itertuples()]

    def search(self, phrase: str) -> list[PracticePost]:
        return self._results

    def visitors(self, blog: PracticeBlog, day: date) -> int:
        return blog.daily_visitors

    def _add(self, row: dict, posted_at: datetime) -> None:
        blog_id, visitors = row["blog_id"], max(round(row["weekly viewer mean"]), 1)
        # The practice site works out the neighbours from the care.
        care = ((self._neighbours[blog_id] + 0.5) / visitors - 1) / 2
        blog = self.blogs.setdefault(
            blog_id, PracticeBlog(blog_id, len(self.blogs) + 1, row["Blogger"] or blog_id, visitors, care, 0)
        )
        blocks = [Block("text", split_appended_ocr(row["Post"])[0].replace("\0", ""))]
        blocks += [Block(kind) for kind, column in reversed(MEDIA.items()) for _ in range(int(row[column]))]
        if row["AD"] in AGENCY_MARKS:
            blocks.append(Block("outside_image", AGENCY_BANNER))
        post = PracticePost(blog_id, row["log_no"], row["Title"], blocks, posted_at.replace(microsecond=0))
        comments = [PracticeComment("reader", "")] * int(row["Comment num"])
        blog.posts[post.log_no] = replace(post, comments=comments, likes=int(row["Sympathy num"]))


class _ActiveBlogs(BlogRoutes):
    def _mobile_list(self, request: Request, blog_id: str) -> Response:
        answer = json.loads(super()._mobile_list(request, blog_id).body)
        if request.query["page"] == "1":
            today = {"logNo": 10**12, "addDate": int(self._world.now.timestamp() * 1000), "notOpen": True}
            answer["result"]["items"] = [today, *answer["result"]["items"][:29]]
        return json_response(answer)


def _end_of(day: str) -> datetime:
    return datetime.fromisoformat(f"{day}T23:59").replace(tzinfo=SEOUL)
