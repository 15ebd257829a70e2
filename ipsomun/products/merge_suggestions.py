"""Products that look like search phrases for one product, such as 캡슐 세제 and 캡슐 세제 내돈내산."""

import re
from collections import defaultdict

from ipsomun.warehouse.products import all_products
from ipsomun.workspace import Workspace
from scoring.text.normalise import squeezed

# What people add to a search without meaning another product.
_SEARCH_WORDS = re.compile(
    r"내돈내산|협찬|체험단|광고|솔직|후기|리뷰|사용기|개봉기|언박싱|추천|비교|순위|가격|구매|사용법|장단점|review|[\W_]"
)


def merge_suggestions(workspace: Workspace) -> dict[str, list[str]]:
    """For each name that would stay, the names to merge into it."""
    groups = defaultdict(list)
    with workspace.warehouse.read() as connection:
        for product in all_products(connection):
            groups[_SEARCH_WORDS.sub("", squeezed(product["name"]))].append(product["name"])
    alike = [sorted(names, key=lambda name: len(squeezed(name))) for core, names in groups.items() if core]
    return {names[0]: names[1:] for names in alike if len(names) > 1}
