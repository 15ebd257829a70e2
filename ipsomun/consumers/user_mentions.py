"""The texts behind a user's mentions of a brand's tags. They are found anew, as few are ever opened."""

from collections.abc import Sequence

import pandas as pd

from ipsomun.consumers.brand_texts import BrandText
from ipsomun.consumers.inputs import imported_brands, load_events, stored_evidence
from ipsomun.workspace import Workspace

# A user's name is the writer's, cut short if it is long, and with the shop after it if there is a namesake.
_SHARED_LETTERS = 20


def mentioning_texts(workspace: Workspace, user: str, tags: Sequence[str]) -> list[tuple[BrandText, int]]:
    """Each with its number of mentions, the newest first."""
    events = load_events(workspace, imported_brands(workspace), user.split(" (")[0][:_SHARED_LETTERS])
    events = events[(events["user"] == user) & ~events["is_repeat"]].reset_index(drop=True)
    if events.empty:
        return []
    counts = stored_evidence(workspace, events).tag_matches(tags).counts.sum(axis=1)
    events = events.assign(
        mentions=counts.astype(int), written_at=pd.to_datetime(events["step"], unit="s", utc=True)
    )
    rows = events[counts > 0][::-1].astype(object)
    return [
        (BrandText(row.product_name, user, row.rating, False, row.written_at, row.text), row.mentions)
        for row in rows.where(rows.notna(), None).itertuples()
    ]
