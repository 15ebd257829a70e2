"""Real saved pages. The expected figures were read off their markup."""

from collections import Counter

import pytest

from ipsomun.collecting.saved_pages import parse_files

pytestmark = pytest.mark.corpus

# When posted; then photos, stickers, GIFs, videos, maps and comments.
POSTS = {
    "mobile/se2-legacy.html": ("2015-10-01 18:33", 0, 0, 0, 0, 0, 3),
    "mobile/se2-code-image-autolayout.html": ("2019-04-03 11:07", 0, 0, 0, 0, 0, 0),
    "mobile/se2-table-rawhtml-navigation.html": ("2019-02-06 09:53", 11, 0, 1, 0, 0, 3),
    "mobile/se3-legacy.html": ("2018-03-25 14:38", 0, 0, 0, 0, 0, 0),
    "mobile/se3-quote-imagegroup-note9.html": ("2018-11-24 15:03", 32, 0, 0, 0, 0, 23),
    "mobile/se4-2023-entities.html": ("2023-02-05 11:40", 2, 0, 0, 0, 0, 1),
    "mobile/se4-heading-itinerary.html": ("2024-07-14 09:31", 47, 2, 0, 0, 3, 4),
    "mobile/se4-quote-formula-code.html": ("2022-01-11 22:53", 11, 0, 0, 1, 0, 0),
    "desktop/se4-relative-date-3min.html": ("2026-03-21 23:53", 1, 0, 0, 0, 0, 0),
    "desktop/se4-relative-date-6min.html": ("2026-03-21 23:53", 1, 0, 0, 0, 0, 0),
    "desktop_se2_rendered/220778260316.html": ("2016-08-03 05:17", 3, 0, 0, 0, 0, 0),
}
OTHERS = {
    "openapi/blog-display100.json": {"search_hit": 100},
    "openapi/blog-display5-raw.json": {"search_hit": 5},
    "search/blogtab-30-results.html": {"search_hit": 30},
    "search/mobile-blog-search-initial-state.html": {"search_hit": 20},
    "search/blogtab-no-result.html": {"none": 1},
    "search/section-empty-app-shell.html": {"not_understood": 1},
    "blog_home/desktop-2021-list.html": {"listed_post": 28, "blogger": 1},
    "blog_home/desktop-2023-cp949.html": {"listed_post": 1, "blogger": 1},
}


@pytest.mark.parametrize("name", POSTS)
def test_a_real_post(corpus, name):
    (row,) = (each.fields for each in parse_files([corpus / "pages/naver_blog" / name]))
    counts = (row[f"{kind}_count"] for kind in ("image", "sticker", "gif", "video", "map", "comment"))
    assert (f"{row['posted_at']:%Y-%m-%d %H:%M}", *counts) == POSTS[name]
    assert all(
        row[field] for field in ("blog_id", "log_no", "title", "text", "nickname", "blog_no") if field in row
    )


def test_every_real_file_is_recognised_and_its_text_is_clean(corpus):
    folder = corpus / "pages/naver_blog"
    for path in folder.glob("*/*"):
        rows = list(parse_files([path]))
        assert Counter(row.kind for row in rows) == OTHERS.get(str(path.relative_to(folder)), {"post": 1})
        said = "".join(f"{row.fields.get('title')}{row.fields.get('text')}" for row in rows)
        assert not any(mark in said for mark in ("<b>", "<em", "&quot;", "\u200b", "\ufffd")), path
