"""From facts to a fitted ranking. Both methods take the same road."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import group_starts
from scoring.influencers.explaining.summaries import (
    sponsored_shares,
    summarise_bloggers,
    without_borrowed_forecasts,
)
from scoring.influencers.explaining.traits import TRAITS, traits_of, warn_of_ad_likeness
from scoring.influencers.facts import Facts
from scoring.influencers.matrix.column import DECIMALS
from scoring.influencers.matrix.fill import Fill
from scoring.influencers.matrix.fitting import as_rows, fit_paper_fill, fit_with_unknowns
from scoring.influencers.matrix.model import RankingModel
from scoring.influencers.matrix.rows import Rows
from scoring.influencers.methods import METHODS, Method
from scoring.influencers.outcomes import Refit, refit
from scoring.influencers.posts.catalogue import Subjects, describe_products, nearness
from scoring.influencers.posts.copies import find_copies
from scoring.influencers.posts.dates import product_dates, with_faded_evidence
from scoring.influencers.posts.mentions import mentions_by_name
from scoring.influencers.posts.post_scores import Audience, cells_of, score_parts, weigh
from scoring.influencers.posts.relevance import mentions_by_subject, overruled
from scoring.influencers.posts.vectors import Tfidf
from scoring.influencers.screening import bars as screening
from scoring.influencers.screening.findings import Findings
from scoring.influencers.settings import RankingSettings


@dataclass
class Ranking:
    """Each stage is computed when it is first asked for."""

    facts: Facts
    settings: RankingSettings

    @property
    def method(self) -> Method:
        return METHODS[self.settings.method]

    @cached_property
    def vectors(self) -> Tfidf:
        return Tfidf(self.facts.terms.matrix)

    @cached_property
    def own_mentions(self) -> pd.DataFrame:
        """Each post that the method judged for a product, with its relevance."""
        if self.method.is_literal:
            return mentions_by_name(self.facts)
        return mentions_by_subject(self.facts, self.settings.least_relevance)

    def drop_leads(self) -> None:
        """Judge them and free their room. Nothing can be ranked anew from the facts that are left."""
        self.own_mentions, self.facts = self.own_mentions, replace(self.facts, leads=None)

    @cached_property
    def mentions(self) -> pd.DataFrame:
        """The same, as people corrected them."""
        return overruled(self.facts, self.own_mentions)

    @cached_property
    def about(self) -> pd.DataFrame:
        """The pairs of a post and a product that count."""
        counts = self.mentions["relevance"] >= self.settings.least_relevance
        return self.mentions.loc[counts, ["post", "product", "relevance"]].reset_index(drop=True)

    @cached_property
    def product_dates(self) -> pd.Series:
        """By product: the day of its own newest data. The paper's method has one date for all."""
        return product_dates(self.facts, self.about, is_literal=self.method.is_literal)

    @cached_property
    def audience(self) -> Audience:
        return Audience.of(self.facts, self.method)

    @cached_property
    def parts(self) -> pd.DataFrame:
        return score_parts(self.facts, self.vectors, self.about, self.audience, self.method)

    @cached_property
    def refit(self) -> Refit:
        may_move = self.settings.refit_on_outcomes and not self.method.is_literal
        return refit(self.facts, self.parts, self.audience, self.method, may_move=may_move)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return weigh(self.parts, self.refit.weights, self.method)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """With the cells of the product one past the end, which stands for all other subjects."""
        return cells_of(self.pairs)

    @cached_property
    def observed(self) -> pd.DataFrame:
        return self.cells[self.cells["product"] < len(self.facts.products)]

    @cached_property
    def subjects(self) -> Subjects:
        return describe_products(self.facts, self.vectors, self.about, is_literal=self.method.is_literal)

    @cached_property
    def copies(self) -> pd.DataFrame:
        return find_copies(self.facts)

    @cached_property
    def bars(self) -> Findings:
        if self.method.is_literal:
            return screening.paper_bars(self.facts, self.settings.visitor_floor_percentile)
        return screening.hiring_bars(self.facts, self.copies, self.settings.visitor_floor_percentile)

    @cached_property
    def fill(self) -> Fill:
        if self.method.is_literal:
            return fit_paper_fill(self.observed, self.subjects.similar, len(self.facts.bloggers))
        near = nearness(self.facts, self.vectors, self.subjects, self.mentions[self.mentions["is_excluded"]])
        cells = with_faded_evidence(self.cells, self.product_dates)
        return fit_with_unknowns(cells, self.subjects.similar, near, screening.activity(self.facts))

    @cached_property
    def model(self) -> RankingModel:
        facts, cells = self.facts, self.observed
        starts = group_starts(cells["product"], len(facts.products))
        return RankingModel(
            self.fill,
            Rows(starts, cells["blogger"].to_numpy(), cells["post_count"].to_numpy()),
            as_rows(self.subjects.similar),
            facts.bloggers["daily_visitors"].to_numpy(),
            sponsored_shares(facts).round(DECIMALS),
            ~np.isin(np.arange(len(facts.bloggers)), list(self.bars.notes)),
            np.bincount(self.cells["blogger"], minlength=len(facts.bloggers)) > 0,
        )

    @cached_property
    def is_eligible(self) -> np.ndarray:
        """With the bars that a person overruled. Bans are applied when a list is read, to act at once."""
        return (self.model.is_unbarred | self.facts.bloggers["is_allowed"].to_numpy()) & self.model.has_posts

    @cached_property
    def summaries(self) -> pd.DataFrame:
        facts, audience = self.facts, self.audience
        summaries = summarise_bloggers(facts, self.pairs, audience).join(self.refit.prospects)
        warnings = screening.warnings(facts, self.copies)
        if self.method.is_literal:
            summaries = summaries.assign(**dict.fromkeys(TRAITS))
        else:
            summaries = without_borrowed_forecasts(summaries, facts, audience).join(
                traits_of(facts, audience)
            )
            warn_of_ad_likeness(warnings, facts)
        return summaries.assign(
            is_eligible=self.is_eligible, bars=self.bars.by_blogger(), warnings=warnings.by_blogger()
        )
