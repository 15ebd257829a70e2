"""Testing the ranking on the research corpus: its authors' matrix, and measured clicks."""

import logging
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy import sparse

from ipsomun.analysis.new_texts import analyse
from ipsomun.collecting.imports import import_files
from ipsomun.errors import UserError
from ipsomun.ranking.publish import current_ranking
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace
from scoring.influencers.evaluation.figures import Figure
from scoring.influencers.evaluation.hidden_cells import (
    error_figures,
    hide_one_each,
    predictions,
)
from scoring.influencers.evaluation.later_posts import outcome_figures
from scoring.influencers.matrix.fitting import fit_residual_fill
from scoring.influencers.posts.catalogue import alike_by_properties
from scoring.influencers.product import Product
from scoring.notes import Note
from scoring.text.normalise import squeezed

log = logging.getLogger(__name__)

AUTHORS_SCORES, PROPERTIES, CLICKED_POSTS = (
    "authors_scores.csv.gz",
    "product_properties.csv",
    "clicked_posts.csv.gz",
)
# The authors' scores run to 100, and their last columns describe the blogger.
AUTHORS_SCALE, AUTHORS_OTHER_COLUMNS = 100, 3


def corpus_figures(data: Path) -> list[Figure]:
    folder = _blog_folder(data)
    log.info(Note("ranking.evaluation.on_corpus"))
    return _authors_figures(folder) + _click_figures(folder)


def _blog_folder(data: Path) -> Path:
    for folder in (data / "blog", data):
        if all((folder / name).is_file() for name in (AUTHORS_SCORES, PROPERTIES, CLICKED_POSTS)):
            return folder
    files = [AUTHORS_SCORES, PROPERTIES, CLICKED_POSTS]
    raise UserError("ranking.evaluation.not_the_corpus", folder=str(data), files=files)


def _authors_figures(folder: Path) -> list[Figure]:
    scores = pd.read_csv(folder / AUTHORS_SCORES, index_col=0).iloc[:, :-AUTHORS_OTHER_COLUMNS]
    sheet = pd.read_csv(folder / PROPERTIES, index_col=0).fillna(0).rename(index=squeezed).to_dict("index")
    products = [Product(squeezed(name), name, properties=sheet.get(squeezed(name), {})) for name in scores]
    matrix = scores.where(scores > 0) / AUTHORS_SCALE
    return _matrix_figures(Note("ranking.evaluation.authors_matrix"), matrix, products)


def _click_figures(folder: Path) -> list[Figure]:
    with TemporaryDirectory() as home:
        scratch = Workspace.open(Path(home), Settings.model_construct())
        try:
            import_files(scratch, "posts", [folder / CLICKED_POSTS])
            analyse(scratch)
            ranking = current_ranking(scratch, "improved")
        finally:
            scratch.warehouse.engine.dispose()
    clicks = pd.read_csv(
        folder / CLICKED_POSTS, usecols=["blog_id", "log_no", "click"], dtype={"log_no": str}
    )
    posts = ranking.facts.posts.rename_axis("post").reset_index()
    outcomes = clicks.merge(posts)[["blogger", "post", "click"]].rename(columns={"click": "clicks"})
    outcomes = outcomes.assign(orders=np.nan, revenue=np.nan, would_buy=np.nan)
    return outcome_figures(
        replace(ranking, facts=replace(ranking.facts, outcomes=outcomes)), Note("ranking.evaluation.corpus")
    )


def _matrix_figures(test: Note, matrix: pd.DataFrame, products: list[Product]) -> list[Figure]:
    """`matrix` is bloggers by `products`, from 0 to 1 and NaN where empty. Only properties are known."""
    product, blogger = np.nonzero(matrix.notna().to_numpy().T)
    cells = pd.DataFrame(
        {"product": product, "blogger": blogger, "pcr_score": matrix.to_numpy()[blogger, product]}
    )
    cells = cells.assign(post_count=1, variance=np.nan, evidence=1.0, relevance=1.0)
    hidden = hide_one_each(cells)
    rest = cells.drop(hidden.index)
    similar = alike_by_properties(products)
    fill = fit_residual_fill(rest, similar, sparse.csr_array(matrix.T.shape), np.ones(len(matrix)))
    guessed = predictions(fill, len(products), hidden["blogger"].to_numpy())
    return error_figures(test, hidden, rest, guessed, similar, len(matrix))
