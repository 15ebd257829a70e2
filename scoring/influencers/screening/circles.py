"""Comment circles: bloggers who trade comments with the same few others."""

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import ratio
from scoring.influencers.facts import Facts

# A regular comments under at least this many of a blog's posts.
REGULAR_POSTS = 3


def comment_circles(facts: Facts) -> pd.DataFrame:
    """By blogger: signed comments, the number and share of regulars, and of partners who get some back."""
    count, table = len(facts.bloggers), facts.commenters
    blogs, comments = table["blogger"].to_numpy(), table["comment_count"].to_numpy()
    authors = pd.Index(facts.bloggers["blog_id"]).get_indexer(table["author_id"])
    is_regular = table["post_count"].to_numpy() >= REGULAR_POSTS
    is_tracked = is_regular & (authors >= 0)
    is_partner = is_tracked & np.isin(authors * count + blogs, (blogs * count + authors)[is_tracked])
    total = np.bincount(blogs, comments, count)
    return pd.DataFrame(
        {
            "comments": total,
            "regulars": np.bincount(blogs, is_regular, count),
            "regular_share": ratio(np.bincount(blogs, comments * is_regular, count), total, 0),
            "partners": np.bincount(blogs, is_partner, count),
            "partner_share": ratio(np.bincount(blogs, comments * is_partner, count), total, 0),
        }
    )
