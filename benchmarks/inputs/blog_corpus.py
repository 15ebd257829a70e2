"""The blog corpus as input for timing."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from benchmarks.timing.commands import Cost, ipsomun

POST_FILES = ("keyword_posts.csv.gz", "blogger_posts.csv.gz")


@dataclass(frozen=True)
class BlogFiles:
    posts: list[Path]
    comments: list[Path]

    def import_and_run(self, home: Path) -> Cost:
        return self.import_into(home) + ipsomun(home, "run", "--no-crawl")

    def import_into(self, home: Path) -> Cost:
        return ipsomun(home, "import", "posts", *self.posts) + ipsomun(
            home, "import", "comments", *self.comments
        )


def original(corpus: Path) -> BlogFiles:
    return BlogFiles([corpus / "blog" / name for name in POST_FILES], [corpus / "blog" / "comments.csv.gz"])


def under_own_bloggers(rows: pd.DataFrame, mark: str) -> pd.DataFrame:
    text = "Post" if "Post" in rows else "text"
    copy = rows.assign(blog_id=mark + rows["blog_id"], **{text: f"{mark} " + rows[text]})
    if "Post URL" in copy:
        copy["Post URL"] = "https://blog.naver.com/" + copy["blog_id"] + "/" + copy["log_no"]
    return copy
