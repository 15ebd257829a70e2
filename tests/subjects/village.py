"""A few made-up bloggers, each with posts in everyday words."""

from datetime import datetime, timedelta

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Blogger, Post
from ipsomun.subjects.search import search

TODAY = datetime(2024, 6, 1, 9, tzinfo=SEOUL)
# blog_id: nickname and daily visitors.
PEOPLE = {
    "bori": ("보리 누나", 250),
    "choco": ("초코아빠", 3000),
    "nabi": ("나비네", 800),
    "clack": ("또각", 1200),
    "dawn": ("새벽공기", None),
    "pace": ("페이스메이커", 500),
    "soup": ("국물파", 900),
    "island": ("섬여행자", 2000),
    "core": ("바른자세", 350),
}
# blog_id, log_no, title, text, and age in days.
POSTS = [
    (
        "bori",
        1,
        "우리 강아지 수제 간식",
        "보리는 입이 짧은 강아지예요. 닭가슴살을 말린 간식을 줬더니 꼬리를 흔드네요. 강아지 "
        "간식은 성분표부터 봐요. 산책 뒤에 간식을 하나씩 줍니다. 멍뭉상회에서 샀어요.",
        10,
    ),
    (
        "bori",
        2,
        "강아지와 한강 산책",
        "목줄과 배변봉투를 챙겨 강아지와 산책을 나갔어요. 보리가 다른 강아지들과 놀았습니다.",
        30,
    ),
    (
        "choco",
        1,
        "노견 간식 고르기",
        "열두 살 강아지라 딱딱한 간식은 못 먹어요. 말랑한 연어 간식을 강아지 사료 위에 올려 "
        "줬습니다. 강아지가 간식 봉지 소리만 나도 달려와요. 이 글은 업체로부터 제품을 제공받아 "
        "작성한 후기입니다.",
        400,
    ),
    (
        "nabi",
        1,
        "고양이 모래 바꾼 날",
        "고양이 화장실 모래를 두부 모래로 바꿨어요. 고양이가 캣타워에서 내려와 냄새를 맡네요.",
        20,
    ),
    (
        "clack",
        1,
        "첫 기계식 키보드",
        "갈축 키보드를 들였습니다. 키보드 소리가 경쾌하고 타이핑이 즐거워요. 마우스도 바꿨어요.",
        15,
    ),
    (
        "dawn",
        1,
        "첫 하프 마라톤 완주",
        "석 달 동안 달리기를 연습해 마라톤 대회에 나갔다. 러닝 페이스를 지켜 완주 메달을 받았다.",
        5,
    ),
    (
        "pace",
        1,
        "퇴근 뒤 러닝",
        "저녁마다 천변에서 달리기를 한다. 러닝 기록이 줄어서 가을 마라톤을 신청했다.",
        8,
    ),
    (
        "pace",
        2,
        "김치찌개 끓이기",
        "묵은 김치와 돼지고기를 볶다가 물을 붓고 끓인다. 김치찌개에는 두부가 빠질 수 없다.",
        50,
    ),
    (
        "soup",
        1,
        "서면 돼지국밥 노포",
        "점심에 돼지국밥을 먹었어요. 국밥 국물이 진하고 부추와 새우젓을 넣으니 든든한 식당입니다.",
        12,
    ),
    (
        "island",
        1,
        "타이페이 3박 4일",
        "대만 타이페이 여행을 다녀왔어요. 타이페이 야시장과 지우펀을 돌고 망고빙수를 먹은 여행이었어요.",
        60,
    ),
    (
        "core",
        1,
        None,
        "집 앞 필라테스 센터에 다닌 후기예요. 필라테스 첫날에는 리포머 위에서 다리가 떨렸어요. "
        "저는 필라테스 수업을 석 달째 듣고 있어요. 필라테스 강사님이 자세를 잡아 주셔서 허리가 "
        "편해요. 기구 필라테스는 코어 운동에 좋네요.",
        25,
    ),
]


def post(blog_id, number, title, text, days_ago=1, **fields):
    when = {"posted_at": TODAY - timedelta(days=days_ago), "observed_at": TODAY} | fields
    return Post(blog_id=blog_id, log_no=str(number), title=title, text=text, like_count=9, **when)


def village():
    bloggers = [
        Blogger(blog_id=blog_id, nickname=nickname, mean_daily_visitors=visitors, observed_at=TODAY)
        for blog_id, (nickname, visitors) in PEOPLE.items()
    ]
    return bloggers + [post(*fields) for fields in POSTS]


def taipei_trips():
    text = "대만, 그중에서도 타이베이에 다녀왔다. 타이페이 여행 첫날은 야시장, 둘째 날은 우육면."
    return [post(f"trip{number}", 1, "타이페이 여행", f"{text} {number}") for number in range(3)]


def found(workspace, query="", top=10, **options):
    return [hit.blog_id for hit in search(workspace, query, top=top, **options).hits]
