"""Which texts each brand's figures count, and which of them praise each of its tags."""

import numpy as np
import pandas as pd

from scoring.consumers.audience.compatibility import CLEAR_LEANING
from scoring.consumers.evidence import Evidence
from scoring.consumers.matrices import row_of_entry


def brand_text_table(evidence: Evidence, brands: pd.DataFrame) -> pd.DataFrame:
    """The newest first. All of a brand's texts stand under the empty tag."""
    tagged = brands[["brand", "tags"]].explode("tags").dropna().rename(columns={"tags": "tag"})
    tags = np.array(sorted(set(tagged["tag"])), object)
    leanings = evidence.tag_matches(tags.tolist()).leanings
    is_praise = leanings.data >= CLEAR_LEANING
    praise = pd.DataFrame(
        {"text": row_of_entry(leanings)[is_praise], "tag": tags[leanings.indices[is_praise]]}
    )
    events = evidence.events[evidence.events["brand"].notna()]
    texts = events[["shop", "review_id", "opinion_id"]].assign(
        text=events.index,
        brand=events["brand"].astype("str"),
        user=events["writer"].where(events["opinion_id"].notna()),
    )
    praising = texts.merge(praise).merge(tagged.drop_duplicates().astype("str"))
    rows = pd.concat([texts.assign(tag=""), praising]).sort_values("text", ascending=False, kind="stable")
    rows = rows.reset_index(drop=True).drop(columns="text")
    return rows.assign(place=rows.groupby(["brand", "tag"]).cumcount())
