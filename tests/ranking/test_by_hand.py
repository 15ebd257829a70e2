"""Table 3, equation 3 and the fills, against small cases worked out on paper."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from ipsomun.products.watch_list import add_product
from ipsomun.ranking.publish import current_ranking
from scoring.influencers.matrix.column import BASES, Target
from scoring.influencers.matrix.fill import ResidualFill
from scoring.influencers.matrix.fitting import fit_paper_fill
from scoring.influencers.matrix.rows import Rows
from scoring.influencers.methods import METHODS, TEXT_WEIGHTS
from scoring.influencers.posts.catalogue import alike_by_properties
from scoring.influencers.posts.post_scores import weigh
from scoring.influencers.posts.text_score import Contrast
from scoring.influencers.product import Product
from tests.ranking.world import blogger, post, publish


def test_table_3_and_equation_3(workspace):
    def written(blog_id, visitors, likes, words, images, gifs, videos, stickers):
        counts = {"image_count": images, "gif_count": gifs, "video_count": videos, "sticker_count": stickers}
        text = "우산은 " + "바람 " * words
        return blogger(blog_id, visitors) + post(blog_id, 1, "우산", likes, text=text, **counts)

    add_product(workspace, "우산", is_it=False)
    # 23, 43 and 103 characters; 11, 21 and 51 nouns to one postposition.
    records = written("a", 100, 30, 10, 1, 0, 3, 1) + written("b", 300, 3, 20, 2, 1, 0, 1)
    publish(workspace, records + written("c", 200, 9, 50, 5, 4, 1, 1), "paper")
    ranking = current_ranking(workspace, "paper")
    b = ranking.pairs.iloc[1]

    # The ratios' mean is 27.667 and their deviation 16.997, so b stands at -0.392. 21.5 characters an image
    # lies between 20.6 and 23. No post is sponsored, so the two contrasts drop out with their 0.20.
    parts = [np.nan, np.nan, 0.926, 1 - 20 / 80, 1 / 4, 0, 1 / 4, 0.5, 1 - 0.9 / 2.4]
    assert b[list(TEXT_WEIGHTS)].tolist() == pytest.approx(parts, abs=1e-3, nan_ok=True)
    text = (0.05 * 0.926 + 0.1 * 0.75 + 0.1 * 0.25 + 0.2 * 0.25 + 0.15 * 0.5 + 0.1 * 0.625) / 0.8
    assert b["text_score"] == pytest.approx(text, abs=1e-3)
    # Last in comments and likes, first in visitors, and neighbours are unknown.
    assert b["reach_score"] == pytest.approx(1 / 3)
    assert b["tone_score"] == 1 - ranking.facts.posts["objective_share"][1]
    assert b["pcr_score"] == pytest.approx(0.5 * (text + 1 / 3) / 2 + 0.5 * b["tone_score"], abs=1e-3)


def test_equation_3_drops_an_unknown_tone():
    reach = {"comments": 1, "likes": 0.5, "visitors": 0.5, "neighbours": 0.4}
    parts = pd.DataFrame({"text_score": 0.4, "tone_score": [0.9, np.nan], **reach})
    assert weigh(parts, METHODS["paper"].weights, METHODS["paper"])["pcr_score"].tolist() == pytest.approx(
        [0.7, 0.5]
    )


def test_word_frequency_and_tfidf_closeness():
    counts = sparse.csr_array(np.array([[3, 0], [1, 4]], np.float32))
    vectors = sparse.csr_array(np.array([[1, 0], [0.6, 0.8]], np.float32))
    frequency, closeness = Contrast(counts, vectors, np.array([False, True])).measure(counts, vectors)
    assert frequency == pytest.approx([(1 + 3) / (1 + 0), (1 + 1) / (1 + 4)])
    assert closeness == pytest.approx([1 - 0.6, 0.6 - 1])


def test_the_papers_fill():
    sheets = [{"x": 1}, {"x": 3, "y": 4}, {"y": 1}, {"z": 1}]
    similar = alike_by_properties(
        [Product(str(key), str(key), properties=row) for key, row in enumerate(sheets)]
    )
    scored = [(0, 0, 0.5), (0, 1, 0.5), (2, 0, 1.0), (3, 1, 0.4), (3, 2, 0.8)]
    cells = pd.DataFrame(scored, columns=["product", "blogger", "pcr_score"]).assign(post_count=1, variance=0)
    fill, bloggers = fit_paper_fill(cells, similar, 4), np.arange(4)

    def filled(product):
        column = fill.column(Target(product), bloggers)
        rows = column.rows_of(bloggers)
        return column.score[rows].tolist(), [BASES[basis] for basis in column.basis[rows]]

    # Product 1 has cosine 0.6 with product 0 and 0.8 with product 2. Blogger 2 is like blogger 1 alone.
    assert filled(1)[0] == pytest.approx([(0.6 * 0.5 + 0.8 * 1.0) / 2, 0.6 * 0.5, 0.3, 0])
    assert filled(1)[1] == ["similar_products", "similar_products", "similar_bloggers", "baseline"]
    # Blogger 0 shares products with blogger 1 and none with blogger 2.
    assert filled(3) == (
        pytest.approx([0.4, 0.4, 0.8, 0]),
        ["similar_bloggers", "observed", "observed", "baseline"],
    )


def test_the_residual_fill():
    def rows(starts, columns, values):
        return Rows(np.array(starts), np.array(columns, int), np.array(values, float))

    # Blogger 0 has one post on product 0, 0.1 above the offsets. Product 1 is 0.25 like it.
    fill = ResidualFill(
        levels=np.array([0.5, 0.4, 0.5]),
        writers=np.array([1, 0, 0]),
        offsets=np.array([0.2, -0.1]),
        offset_variances=np.zeros(2),
        activity=np.ones(2),
        variances=np.array([0.003, 0.001]),
        product_strength=np.array(1.0),
        cells=rows([0, 1, 1], [0], [[0.1], [0], [1], [1], [1], [1]]),
        similar=rows([0, 0, 1], [0], [0.25]),
        shared=rows([0, 0, 0], [], np.empty((3, 0))),
        near=rows([0, 0, 0], [], []),
    )
    own, other = (fill.column(Target(product), np.arange(2)) for product in (0, 1))
    assert own.expected[own.rows_of(np.arange(2))] == pytest.approx([0.5 + 0.2 + 0.75 * 0.1, 0.4])
    assert own.score[own.rows_of(np.arange(2))] == pytest.approx([0.775 * (0.25 + 0.75 * 0.7), 0.4 * 0.25])
    assert other.expected[other.rows_of(np.arange(2))] == pytest.approx([0.4 + 0.2 + 0.025 / 1.25, 0.3])
