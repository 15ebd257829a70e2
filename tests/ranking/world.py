"""A small made-up blogosphere, and ways to rank it."""

import random
from datetime import datetime, timedelta

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Blogger, Post, SearchHit
from ipsomun.analysis.new_texts import analyse
from ipsomun.ranking.evaluation import evaluate_ranking, in_words
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.records import store_records
from tests.refusals import english

TODAY = datetime(2024, 6, 1, 9, tzinfo=SEOUL)
WORDS = {
    "우산": "장마 방수 손잡이 원단 바람 빗물 접이식 소나기",
    "양산": "자외선 햇빛 손잡이 원단 바람 그늘 접이식 여름",
    "키보드": "스위치 타건 키캡 배열 블루투스 노트북 책상 윤활",
    "맛집": "메뉴 반찬 식당 국물 안주 회식 디저트 음식점",
}


def review(subject, seed, extra=""):
    pick, words = random.Random(seed), WORDS[subject].split()
    endings = ("마음에 들어요", "괜찮더라구요", "좋네요", "궁금했어요", "아쉬워요")
    lines = [f"{subject} {' '.join(pick.sample(words, 3))} 부분이 {pick.choice(endings)}." for _ in range(12)]
    return f"제가 사용한 {subject} 제품 후기예요. 가격과 배송도 적어요. {' '.join(lines)} {extra}"


def blogger(blog_id, visitors=300, **fields):
    return [Blogger(blog_id=blog_id, mean_daily_visitors=visitors, observed_at=TODAY, **fields)]


def post(blog_id, number, subject, likes=10, *, extra="", days_ago=10, found_by=None, **fields):
    """A post, and the search hit that found it."""
    key = {"blog_id": blog_id, "log_no": str(number), "observed_at": TODAY}
    usual = {
        "title": f"{subject} 후기",
        "text": review(subject, f"{blog_id}/{number}", extra),
        "posted_at": TODAY - timedelta(days=days_ago),
        "like_count": likes,
        "comment_count": likes // 3,
        "image_count": 10,
    }
    product = found_by or (subject != "맛집" and subject)
    return [Post(**key, **usual | fields), *([SearchHit(product=product, **key)] if product else [])]


def crowd(size=12):
    """For each product, bloggers whose reach rises with their number. Every third has a second product."""
    records = []
    for name, subject, second in (
        ("rain", "우산", "양산"),
        ("sun", "양산", "우산"),
        ("keys", "키보드", None),
    ):
        for number in range(size):
            blog_id, likes = f"{name}{number:02}", 5 + 4 * number
            records += blogger(blog_id, 200 + 150 * number) + post(blog_id, 1, subject, likes)
            if second and number % 3 == 0:
                records += post(blog_id, 2, second, likes + 1, days_ago=40)
    return records


def publish(workspace, records=(), method=None):
    store_records(workspace.warehouse, list(records))
    analyse(workspace)
    return publish_rankings(workspace, method)


def listed(workspace, product="우산", **options):
    return [row["blog_id"] for row in ranking_rows(workspace, product, **options)]


def everyone(workspace, product="우산", method=None):
    rows = ranking_rows(workspace, product, top=None, include_ineligible=True, method=method)
    return {row["blog_id"]: row for row in rows}


def evaluated(workspace, data=None):
    return [in_words(figure, english) for figure in evaluate_ranking(workspace, data)]


def codes(notes):
    return [note["code"] for note in notes]
