"""Mining association rules at the user's own thresholds, from the warehouse or from a file of baskets."""

from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from crawlers.files.tables.columns import Field, Schema
from crawlers.files.tables.sheets import read_sheet
from ipsomun.consumers.inputs import imported_brands, load_events
from ipsomun.consumers.rows import RuleRow
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.consumers.recommendations.apriori import baskets_of, mine_rules
from scoring.consumers.recommendations.behaviour import profile
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.recommendation_tables import named_rules, shown_names
from scoring.notes import Note

BASKETS = Schema(
    (
        Field("basket", "basket id, order, order id, transaction, transaction id, 주문번호", "user, 고객"),
        Field("item", "item id, product, product name, 상품, 상품명"),
    ),
    needs=["basket", "item"],
)


def mined_rules(
    workspace: Workspace,
    level: str,
    min_support: float | None = None,
    min_confidence: float | None = None,
    longest: int | None = None,
    path: Path | None = None,
) -> list[RuleRow]:
    """A threshold that is not given is that of the settings."""
    settings = workspace.settings.consumers
    if path:
        baskets, names = baskets_of(*_read_baskets(path))
    else:
        events = load_events(workspace, imported_brands(workspace))
        history = History.of(events[events["user"].notna()])
        baskets, names = profile(history, level, 0), shown_names(history)[level]
        baskets = baskets[np.flatnonzero(np.diff(baskets.indptr))]
    if not baskets.shape[0]:
        raise UserError("consumers.error.no_baskets")
    support = settings.min_support if min_support is None else min_support
    confidence = settings.min_confidence if min_confidence is None else min_confidence
    rules = named_rules(mine_rules(baskets, support, confidence, longest), names)
    return cast(list[RuleRow], rules.to_dict("records"))


def _read_baskets(path: Path) -> tuple[pd.Series, pd.Series]:
    pairs = []
    with read_sheet(path, BASKETS) as sheet:
        for row in sheet.rows:
            pairs.append(pair := (row.text("basket"), row.text("item")))
            if row.fault or None in pair:
                fault = row.fault or Note("consumers.error.half_a_basket")
                raise UserError("consumers.error.basket_row", file=path.name, row=row.number, fault=fault)
    table = pd.DataFrame(pairs, columns=["basket", "item"])
    return table["basket"], table["item"]
