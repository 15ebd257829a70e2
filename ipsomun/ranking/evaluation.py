"""Testing the ranking on the warehouse's own data, and on the research corpus where one is named."""

import logging
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from ipsomun.analysis.new_texts import analyse
from ipsomun.collecting.imports import import_files
from ipsomun.errors import UserError
from ipsomun.ranking.load_facts import NothingToRank
from ipsomun.ranking.publish import current_ranking
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace
from scoring.influencers.evaluation.figures import Figure
from scoring.influencers.evaluation.hidden_cells import given_matrix_figures, own_matrix_figures
from scoring.influencers.evaluation.later_posts import forecast_figures, outcome_figures
from scoring.influencers.evaluation.stability import churn_figures
from scoring.influencers.product import Product
from scoring.text.normalise import squeezed

log = logging.getLogger(__name__)

AUTHORS_SCORES, PROPERTIES, CLICKED_POSTS = (
    "authors_scores.csv.gz",
    "product_properties.csv",
    "clicked_posts.csv.gz",
)
# The authors' scores run to 100, and their last columns describe the blogger.
AUTHORS_SCALE, AUTHORS_OTHER_COLUMNS = 100, 3


def evaluate_ranking(workspace: Workspace, data: Path | None = None) -> list[Figure]:
    """Each test beside its baselines, with 95% bootstrap intervals. Nothing is published."""
    figures = _corpus_figures(_blog_folder(data)) if data else []
    analyse(workspace)
    try:
        ranking = current_ranking(workspace, "improved")
    except NothingToRank:
        if not data:
            raise
        log.info("The warehouse has no posts, so only the corpus's own tests were run.")
        return figures
    log.info("Hiding one cell of each blogger")
    figures += own_matrix_figures(ranking) + forecast_figures(ranking.facts)
    log.info("Dropping a tenth of the posts")
    return figures + churn_figures(ranking) + outcome_figures(ranking, "imported outcomes")


def _blog_folder(data: Path) -> Path:
    for folder in (data / "blog", data):
        if all((folder / name).is_file() for name in (AUTHORS_SCORES, PROPERTIES, CLICKED_POSTS)):
            return folder
    raise UserError(
        f"{data} is not the research corpus: it lacks {AUTHORS_SCORES}, {PROPERTIES} or {CLICKED_POSTS}. "
        "To test on your own data, import it and leave out --data."
    )


def _corpus_figures(folder: Path) -> list[Figure]:
    log.info("Testing on the corpus's matrix and clicks")
    scores = pd.read_csv(folder / AUTHORS_SCORES, index_col=0).iloc[:, :-AUTHORS_OTHER_COLUMNS]
    sheet = pd.read_csv(folder / PROPERTIES, index_col=0).fillna(0).rename(index=squeezed).to_dict("index")
    products = [Product(squeezed(name), name, properties=sheet.get(squeezed(name), {})) for name in scores]
    matrix = scores.where(scores > 0) / AUTHORS_SCALE
    return given_matrix_figures("hidden cell, authors' matrix", matrix, products) + _click_figures(folder)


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
    return outcome_figures(replace(ranking, facts=replace(ranking.facts, outcomes=outcomes)), "corpus")
