"""What our brand is praised for, as selling points for a campaign's guide."""

from dataclasses import replace
from typing import NamedTuple

from ipsomun.errors import UserError
from ipsomun.market.brands.names import brand_of
from ipsomun.market.topics.figures import Overview, Verdicts, overview, verdicts
from ipsomun.market.topics.markets import TopicMarket, load_market
from ipsomun.market.topics.scopes import Scope
from ipsomun.messages.wording import Wording
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import Brief
from scoring.market.rates import Rate
from scoring.market.topic_tally import OF_THE_SHOP, Writers

MOST_STRENGTHS = 6
LEAST_SHARE = 0.03


class Strength(NamedTuple):
    verdicts: Verdicts
    beaten: list[str]
    """The rivals that are really praised less for it, or complained of more."""

    @property
    def selling_point(self) -> str:
        """For bloggers, and so in Korean."""
        say, (scope, topic, praise, _) = Wording("ko"), self.verdicts
        return say(
            "topics.strengths.point",
            topic=say.term("topics.topic", topic),
            writers=say(f"topics.writers.{scope.writers}"),
            hits=praise.hits,
            total=praise.total,
        )


class Withheld(NamedTuple):
    """A topic that is praised often, and more than it is faulted, and is still no strength."""

    verdicts: Verdicts
    ahead: list[str]
    """The rivals that do better on it. With none, the praise does not surely outweigh the complaints."""


def offered_points(workspace: Workspace, brief: Brief) -> list[Strength]:
    """Of the campaign's brand, else of ours, on topics that its guide has no point for yet."""
    try:
        market = load_market(workspace, brief.product)
    except UserError:
        return []
    if brief.brand:
        with workspace.warehouse.read() as connection:
            market = replace(market, ours=[brand_of(connection, brief.brand) or brief.brand])
    made = {point.partition(":")[0] for point in brief.guide.selling_points}
    return [each for each in strengths(market) if each.selling_point.partition(":")[0] not in made]


def strengths(market: TopicMarket) -> list[Strength]:
    return weigh_praise(market)[0]


def weigh_praise(market: TopicMarket, known: Overview | None = None) -> tuple[list[Strength], list[Withheld]]:
    """From buyers' reviews, else from unpaid posts: what is praised surely more often than it is faulted.

    Those on which we beat a rival come first. `known` saves counting an overview again.
    """
    brand, among = (market.ours[0], "") if len(market.ours) == 1 else ("", "ours")
    scopes = (Scope(writers, brand=brand, among=among) for writers in (Writers.BOUGHT, Writers.UNPAID))
    if not (scope := next((each for each in scopes if len(each.of(market))), None)):
        return [], []
    whole = Scope(scope.writers)
    differences = (known if known and known.scope == whole else overview(market, whole)).rivals
    own, found, withheld = replace(market, tally=scope.of(market)), [], []
    lines = (verdicts(own, scope, topic) for topic in own.tally.topics if topic not in OF_THE_SHOP)
    for line in sorted(lines, key=lambda line: -line.praise.hits):
        praise, complaints = line.praise.hits, line.complaints.hits
        if praise <= complaints or praise < LEAST_SHARE * line.praise.total:
            continue
        sides = [(each.brand, each.favours_brand) for each in differences if each.topic == line.topic]
        beaten, ahead = ({brand for brand, wins in sides if wins == side} for side in (False, True))
        if len(ahead) > len(beaten):
            withheld.append(Withheld(line, sorted(ahead)))
        elif (Rate(praise, praise + complaints).low or 0) <= 0.5:
            withheld.append(Withheld(line, []))
        else:
            found.append(Strength(line, sorted(beaten - ahead)))
    return sorted(found, key=lambda each: not each.beaten)[:MOST_STRENGTHS], withheld[:MOST_STRENGTHS]
