"""A made-up market for humidifiers: steady brands, one paid wave and one that discloses nothing."""

import csv
from datetime import date, timedelta

import pytest

PRODUCT = "가습기"
FIRST_DAY = date(2024, 1, 1)
DISCLOSURE = "이 글은 업체로부터 제품을 무상으로 제공받아 작성했습니다."


def review(brand, number=0):
    return (
        f"가습기를 알아보다가 {brand} 가습기를 써 보게 되었어요. {brand}는 생활 가전 브랜드입니다. "
        f"배송은 {number % 5 + 1}일 걸렸고 구성품은 본체와 설명서예요. 가습기 물통은 {number + 200}ml이고 "
        f"세척이 간편해요. 소음이 적은 가습기를 찾는다면 {brand} 제품을 추천합니다."
    )


def post(number, brand, day, is_paid=False, mark=""):
    return {
        "keyword": PRODUCT,
        "blog_id": f"writer{number:02}",
        "log_no": str(223_000_000_000 + number),
        "Title": f"{brand} 가습기 사용 후기" if brand else "가습기 청소하는 방법",
        "Post": f"{DISCLOSURE * is_paid} "
        + (
            review(brand, number)
            if brand
            else f"가습기는 {number}일마다 물을 비우고 씻어서 말려요. 가습기 청소는 중요해요."
        ),
        "AD": mark,
        "Posting Date": f"{FIRST_DAY + timedelta(day):%Y. %m. %d. 09:30}",
    }


def write_posts(path, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture
def market(workspace, cli, tmp_path):
    rows = [post(n, ("포그리아", "미스텔로")[n % 2], 15 * n, is_paid=n % 4 == 0) for n in range(20)]
    rows += [post(20 + n, "누벨리온", 100 + n, mark="revu") for n in range(6)]
    rows += [post(30 + n, "촉초기랩", 200 + n) for n in range(5)]
    rows += [post(40 + n, None, 50 * n) for n in range(3)]
    assert cli("import", "posts", write_posts(tmp_path / "posts.csv", rows)).code == 0
    ran = cli("run", "--no-crawl")
    assert ran.code == 0, ran.err
    return workspace
