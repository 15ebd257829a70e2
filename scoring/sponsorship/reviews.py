"""Whether a shop review says that it is of a free trial (체험단)."""

import re

from scoring.sponsorship.trigger_rules import denies_payment, find_mentions

# In a post, applying is not yet taking part. Whoever reviews the product afterwards was chosen.
_APPLIED = re.compile(r"체험단[^.!\n]{0,20}신청을? ?(?:했|하였|하게|해)")
# In a shop, this is what comes with a purchase.
_COMES_WITH_IT = "증정"
_BOUGHT = re.compile(r"(?:구매|구입|주문)(?:했|하였|하게|해서|한 | 중)|샀|사게 |돈 ?주고")


def discloses_trial(text: str) -> bool:
    """Many a buyer tells of the trial at which they met the product, so a purchase outweighs a mere hint."""
    mentions = [each for each in find_mentions(text) if not text.startswith(_COMES_WITH_IT, each.start)]
    paid = [mention for mention in mentions if mention.kind == "sponsored"]
    if any(mention.clarity == "clear" for mention in paid):
        return True
    if not (paid or (_APPLIED.search(text) and not denies_payment(text))):
        return False
    return not (any(mention.kind == "self_paid" for mention in mentions) or _BOUGHT.search(text))
