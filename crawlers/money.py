"""Won as people type them: 50,000원, 3만 5천원, 1백만원, 원고료 없음, 10만원 VAT 별도."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from crawlers.errors import InputError
from crawlers.unicode import normalised
from crawlers.values import BLANKS, LONGEST_VALUE, parse_number

# A bare 5 may mean 5만원, and nine digits are more likely an account's number.
LEAST_FEE, MOST_FEE = 1_000, 10**8 - 1
WITHHELD, VAT = "withheld", "vat"

_INCOME_TAX = (
    r"(?:(?:원천징수|원천세|세금|소득세)?3\.3(?:%|프로|퍼센트)(?:원천징수|원천세|세금)?|원천징수|원천세)"
)
_VAT = r"(?:vat|부가세|부가가치세)(?:10%)?"
# How the tax is paid, and whether it comes on top of the amount. The first that fits stands.
_TAXES = [
    (re.compile(pattern), tax, is_on_top)
    for pattern, tax, is_on_top in (
        (
            rf"{_VAT}(?:는|은)?(?:별도|별|추가|제외|미포함|불포함|excluded)|(?:\+|plus|excl\.?){_VAT}",
            VAT,
            True,
        ),
        (rf"{_VAT}(?:포함|included)|incl\.?{_VAT}", VAT, False),
        # The payer is told to take the tax out of the amount.
        (
            rf"{_INCOME_TAX}(?:공제|제외|차감|[떼빼제])(?:하?고|하여|해서|한?후)(?:입금|지급|송금)\D*$",
            WITHHELD,
            False,
        ),
        (
            rf"{_INCOME_TAX}(?:(?:공제|제외|차감)?한?후|별도|제외|[떼빼]고|제하고)|세후|실수령액?",
            WITHHELD,
            True,
        ),
        (rf"{_INCOME_TAX}(?:공제|차감)?(?:전|포함)?|세전", WITHHELD, False),
    )
]
_LABEL = re.compile(r"^(?:희망)?(?:원고료|고료|비용|단가|예산|금액)[는은]?:?|^(?:건|회|포스팅|1건|1회)당")
_ENDING = re.compile(
    r"(?:/(?:건|회|1건|1회)|기준|금액|정|입니다|이에요|예요|이요|요|(?:으로|을|를)?(?:희망|원|부탁|생각)(?:합니다|해요|드립니다|드려요)"
    r"|희망|받습니다|받고있습니다|(?:받아|주셔|이어|여|으로|로)?도?(?:돼|됩니다|괜찮아|괜찮습니다|좋아|좋습니다))+$"
)
_GOODS = r"(?:제품|상품|현물)(?:만|제공|협찬|으로)*"
_IN_KIND = re.compile(rf"(?:무료|무상|없음|없습니다|없어|없이|안받습니다|free|{_GOODS})+")
_WITH_GOODS = re.compile(rf"^{_GOODS}\+(?:원고료)?|\+{_GOODS}$")
_FOREIGN = re.compile(r"[$€£¥]|usd")
_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789")
_COUNT = r"\d+(?:\.\d+)?"
_SMALL = re.compile(rf"(?:({_COUNT}|)천)?(?:(\d?)백)?(?:(\d?)십)?({_COUNT})?")
_LARGE = re.compile(r"(?:([^억만]*)억)?(?:([^억만]*)만)?([^억만]*)")


class Money(NamedTuple):
    won: int
    """What the payer spends, with any tax."""
    tax: str | None = None
    """`withheld` or `vat`, where the text says."""

    def on_terms(self, tax: str | None) -> "Money":
        """A bare amount keeps the terms of the fee that it replaces: the payee is taxed as before."""
        return Money(self.won, self.tax or tax) if self.won else self


def parse_money(text: str, unit: int = 1, heading: str = "") -> Money | None:
    """None for a blank. A column's `unit` and the tax in its `heading` hold where the text has none."""
    plain = _plain(text)
    if plain != "없음" and plain in BLANKS:
        return None
    if len(text) > LONGEST_VALUE:
        raise InputError("files.value.too_long", length=len(text))
    words, tax, is_on_top = _without_tax(plain)
    if not tax:
        _, tax, is_on_top = _without_tax(_plain(heading))
    words = re.sub(r"[()\[\]]|[,/](?=\D)(?![건회])", "", words).strip(".!^").rstrip("/-" if tax else "")
    words = _ENDING.sub("", _WITH_GOODS.sub("", _LABEL.sub("", words)))
    if _IN_KIND.fullmatch(words):
        return Money(0)
    amount = None if _FOREIGN.search(words) else _amount(words)
    if amount is not None and amount < LEAST_FEE and not words.endswith("원"):
        amount *= unit
    if amount is None or amount < 0 or amount != int(amount):
        raise InputError("files.value.not_money")
    return Money(_with_tax(int(amount), tax) if is_on_top else int(amount), tax)


def parse_fee(text: str, unit: int = 1, heading: str = "") -> Money | None:
    """As `parse_money`, within what a blogger could be paid."""
    with suppress(InputError):
        fee = parse_money(text, unit, heading)
        if fee is None or fee.won == 0 or LEAST_FEE <= fee.won <= MOST_FEE:
            return fee
    raise InputError("files.applicants.not_fee")


def typed_money(money: Money) -> str:
    """What `parse_money` reads back unchanged, tax and all."""
    terms = {VAT: " VAT 포함", WITHHELD: " 세전", None: ""}
    return f"{money.won:,}{terms[money.tax]}"


def withheld_taxes(gross: int) -> tuple[int, int]:
    """3% income tax and a tenth of that as local tax, each cut down to ₩10."""
    income_tax = gross * 3 // 1_000 * 10
    return income_tax, income_tax // 100 * 10


def withholding(gross: int) -> int:
    return sum(withheld_taxes(gross))


def _with_tax(won: int, tax: str | None) -> int:
    if tax == VAT:
        return won + won // 10
    gross = max(won * 1_000 // 967 - 30, won)
    while gross - withholding(gross) < won:
        gross += 1
    return gross


def _plain(text: str) -> str:
    return "".join(normalised("NFKC", text).lower().replace("\u200b", "").split())


def _without_tax(words: str) -> tuple[str, str | None, bool]:
    for pattern, tax, is_on_top in _TAXES:
        if pattern.search(words):
            return pattern.sub("", words, 1), tax, is_on_top
    return words, None, False


def _amount(words: str) -> Decimal | None:
    if re.search("[십백천만억]", words):
        digits = re.sub(r"^[₩\\]|원$|(?<=\d),(?=\d{3})", "", words)
        return _in_words(digits.translate(_DIGITS))
    # A leading zero marks a phone's or an account's number, and 30.000 may be thirty thousand.
    if not re.match(r"0\d|\D?\d{1,3}\.\d{3}원?$", words):
        with suppress(InputError):
            number = parse_number(words)
            return None if number is None else Decimal(f"{number:.4f}")
    return None


def _in_words(words: str) -> Decimal | None:
    if not (large := _LARGE.fullmatch(words)):
        return None
    total = Decimal(0)
    for group, scale in zip(large.groups(), (10**8, 10**4, 1), strict=True):
        if group is None or (scale == 1 and not group):
            continue
        # 5만5 is said for 55,000 as well as for 50,005.
        if not (small := _SMALL.fullmatch(group or "1")) or (scale == 1 and re.fullmatch(r"\d\d?", group)):
            return None
        counts = zip(small.groups(), (1_000, 100, 10, 1), strict=True)
        total += scale * sum(Decimal(count or 1) * size for count, size in counts if count is not None)
    return total
