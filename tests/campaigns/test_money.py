from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlers.errors import InputError
from crawlers.money import parse_fee, parse_money, withholding

FEES = {
    50_000: "5만원|5만|₩50,000|오만원|5만원입니다|5만 원이요.|원고료 5만원|"
    "건당 5만원|제품+5만원|50,000원/건|5만원 희망합니다",
    15_000: "1.5만 원|만오천원|1만5000원|1만 5,000원",
    35_000: "3만 5천원|35천원",
    10_000: "만원|일만원정",
    100_000: "십만원|10만원(VAT 포함)|10만원 3.3% 공제 전|10만원 (3.3% 공제)|세전 10만원|"
    "10만원 3.3% 제외하고 입금|10만원(3.3% 떼고 지급해 주세요)|10만원도 괜찮아요",
    110_000: "10만원 VAT 별도|100,000원(부가세 별도)|10만+VAT|VAT별도 10만원|10만원, vat 별도입니다|"
    "10만원 부가세 10% 추가",
    103_410: "10만원 3.3% 공제 후|3.3% 공제 후 10만원|세후 100,000원|10만원 (3.3% 별도)|실수령 10만원",
    1_000_000: "1백만원|백만원|100만원",
    1_500_000: "백오십만원|1백50만 원",
    10_000_000: "천만원|1천만원|1,000만원",
    0: "0|무료|없음|원고료 없음|제품 제공|제품만|원고료 없이 제품만|원고료는 없습니다|"
    "제품만 받아도 돼요|제품만으로도 괜찮습니다",
}


@pytest.mark.parametrize(("text", "won"), [(text, won) for won in FEES for text in FEES[won].split("|")])
def test_fees_as_people_write_them(text, won):
    assert parse_fee(text).won == won


@pytest.mark.parametrize(
    "text",
    [
        *(
            "협의",
            "3~5만원",
            "5",
            "-50000",
            "$5000",
            "01000000001",
            "5만5",
            "5만원 이상",
            "30.000",
            "VAT 별도",
        ),
        *("110123456789", "123456789", "국민 123-45-6789", "3만원 5만원", "-5만원 VAT 별도"),
    ],
)
def test_an_unclear_fee_is_not_guessed(text):
    with pytest.raises(InputError):
        parse_fee(text)


def test_a_heading_gives_the_unit_and_the_tax_that_a_cell_lacks():
    assert parse_fee("10", 10_000, "원고료(만원,VAT별도)") == (110_000, "vat")
    assert parse_fee("10만원 VAT 포함", 1, "원고료(VAT별도)") == (100_000, "vat")
    assert (parse_fee(""), parse_money("1억 2천만원").won) == (None, 120_000_000)


@given(st.integers(1_000, 10**7))
def test_a_net_fee_leaves_exactly_that_after_withholding(net):
    gross = parse_fee(f"{net}원 3.3% 공제 후").won
    assert gross - withholding(gross) == net


@given(st.text("0123456789억만천백원십오,.~ -e", max_size=12))
def test_any_fee_is_an_amount_or_a_clear_error(text):
    with suppress(InputError):
        assert (fee := parse_fee(text)) is None or fee.won == 0 or fee.won >= 1000


def test_every_option_takes_money_alike(cli, file):
    brief = ("--budget", "천만원", "--product-cost", "1만원 VAT 별도", "--default-fee", "원고료 없음")
    [made] = cli(
        "campaign", "create", "봄", "--product", "우산", "--places", 1, *brief, "--format", "jsonl"
    ).rows
    assert (made["budget"], made["product_cost"], made["default_fee"]) == (10_000_000, 11_000, 0)
    cli("campaign", "applicants", "봄", file("alpha\n"), "--no-crawl")
    assert "₩103,410" in cli("campaign", "fee", "봄", "alpha", "10만원 3.3% 공제 후").err
    assert "₩1,000,000" in cli("campaign", "shortlist", "봄", "--extra", "1백만원").err
