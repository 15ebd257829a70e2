"""The blog corpus as input for timing: as it is, or as further copies in which every text is distinct."""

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


def copies(corpus: Path, folder: Path, count: int, share: float = 1.0) -> BlogFiles:
    """`count` copies of a `share` of the rows, each under bloggers of its own."""
    source, made = original(corpus), {}
    for path in (*source.posts, *source.comments):
        rows = pd.read_csv(path, dtype=str).sample(frac=share, random_state=0).sort_index()
        made[path] = [folder / f"{number}-{path.stem}" for number in range(count)]
        for number, target in enumerate(made[path]):
            under_own_bloggers(rows, f"c{number}").to_csv(target, index=False)
    return BlogFiles([copy for path in source.posts for copy in made[path]], made[source.comments[0]])


def under_own_bloggers(rows: pd.DataFrame, mark: str) -> pd.DataFrame:
    text = "Post" if "Post" in rows else "text"
    copy = rows.assign(blog_id=mark + rows["blog_id"], **{text: f"{mark} " + rows[text]})
    if "Post URL" in copy:
        copy["Post URL"] = "https://blog.naver.com/" + copy["blog_id"] + "/" + copy["log_no"]
    return copy
