"""Who writes on a product's subject without a post that counts for it, for a run to store and to score."""

import numpy as np
import pandas as pd

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.product_posts import posts_on_subject
from ipsomun.subjects.records import SubjectPost
from ipsomun.warehouse.products import all_products, subject_key
from ipsomun.workspace import Workspace
from scoring.influencers.matrix.column import CloseWriters, Target
from scoring.influencers.pipeline import Ranking
from scoring.influencers.posts.dates import newest_data


class ClosePosts:
    """A post that the ranking judged for the product is left out: that judgement stands.

    So a searched product's names find none, since all that is near them was weighed beside its search hits.
    """

    def __init__(self, workspace: Workspace, ranking: Ranking, product_key: str | None = None) -> None:
        """For all the ranking's products, or for one. The paper's method has none."""
        facts, rows = ranking.facts, []
        positions = {product.key: position for position, product in enumerate(facts.products)}
        self.subject_keys: dict[str, str] = {}
        self._keys = list(positions)
        if not ranking.method.is_literal:
            hireable = set(facts.bloggers["blog_id"][ranking.is_eligible])
            searched = set(facts.hits["product"])
            with workspace.warehouse.read() as connection:
                index = SubjectIndex(workspace, connection)
                for product in all_products(connection):
                    if (key := product["product_key"]) in positions and product_key in (None, key):
                        self.subject_keys[key] = subject_key(product)
                        on_subject = posts_on_subject(
                            index, product, hireable.intersection, by_names=positions[key] not in searched
                        )
                        rows += [(positions[key], *post) for post in on_subject]
        found = pd.DataFrame(rows, columns=["product", *SubjectPost._fields])
        found = found.astype({"product": int, "blog_id": str, "log_no": str, "certainty": float})
        posts = facts.posts[["blog_id", "log_no", "blogger", "title", "posted_at", "like_count"]]
        posts = posts.reset_index(names="post")
        found = found.merge(posts, on=["blog_id", "log_no"])
        judged = pd.MultiIndex.from_frame(ranking.mentions[["product", "post"]])
        self.posts = found[~pd.MultiIndex.from_frame(found[["product", "post"]]).isin(judged)]
        self.dates = ranking.product_dates.fillna(newest_data(facts, self.posts))
        self._rows = self.posts.groupby("product").indices

    def target(self, product: int) -> Target:
        if self._keys[product] not in self.subject_keys:
            return Target(product)
        own = self.posts.iloc[self._rows.get(product, np.empty(0, int))]
        ages = (self.dates.iloc[[product]].array.repeat(len(own)) - own["posted_at"]) / pd.Timedelta(days=1)
        return Target(product, close=CloseWriters.of_posts(own["blogger"], own["certainty"], ages))
