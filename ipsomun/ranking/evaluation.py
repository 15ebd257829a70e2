"""Testing the ranking on the warehouse's own data, and on the research corpus where one is named."""

import logging
from pathlib import Path

from ipsomun.analysis.new_texts import analyse
from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.models.research import research_module
from ipsomun.ranking.load_facts import NothingToRank, load_facts
from ipsomun.workspace import Workspace
from scoring.influencers.evaluation.figures import Figure
from scoring.influencers.evaluation.hidden_cells import own_matrix_figures
from scoring.influencers.evaluation.later_posts import forecast_figures, outcome_figures
from scoring.influencers.evaluation.stability import churn_figures
from scoring.influencers.methods import METHODS
from scoring.influencers.pipeline import Ranking
from scoring.notes import Note

log = logging.getLogger(__name__)


def evaluate_ranking(workspace: Workspace, data: Path | None = None) -> list[Figure]:
    """Each test beside its baselines, with 95% bootstrap intervals. Nothing is published."""
    figures = research_module("ranking.evaluation").corpus_figures(data) if data else []
    analyse(workspace)
    try:
        settings = workspace.settings.ranking.model_copy(update={"method": "improved"})
        ranking = Ranking(load_facts(workspace, METHODS), settings)
    except NothingToRank:
        if not data:
            raise
        log.info(Note("ranking.evaluation.no_posts"))
        return figures
    log.info(Note("ranking.evaluation.hiding"))
    figures += own_matrix_figures(ranking) + forecast_figures(ranking.facts)
    log.info(Note("ranking.evaluation.dropping"))
    return figures + churn_figures(ranking) + outcome_figures(ranking, Note("ranking.evaluation.imported"))


def evaluate_relevance(data: Path | None) -> list[Figure]:
    """On the frozen labels of the research corpus."""
    if data is None:
        raise UserError("ranking.evaluation.needs_corpus")
    return research_module("relevance.evaluation").relevance_figures(data)


def in_words(figure: Figure, wording: Wording) -> dict[str, object]:
    return {name: wording(value) if isinstance(value, Note) else value for name, value in figure.items()}
