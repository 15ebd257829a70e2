"""Seeded, made-up files of posts and comments, as a night's export would hold them."""

import csv
import random
from datetime import date, timedelta

PRODUCTS = {
    "접이식 우산": ["손잡이", "방수", "살대", "장마", "자외선"],
    "아두이노": ["센서", "회로", "코딩", "보드", "전압"],
    "오르골": ["태엽", "멜로디", "원목", "선물", "조립"],
}
SENTENCES = [
    "{product}의 {word} 부분이 정말 마음에 들어요.",
    "{product} {word} 크기는 {number}cm입니다.",
    "먼저 {word}부터 확인하고 {number}분 동안 써 봤습니다.",
    "{word} 때문에 조금 아쉬웠어요.",
    "이번 {product} 가격은 {number}00원이었습니다.",
]
OPENINGS = ["", "", "내돈내산 후기입니다. ", "업체로부터 제품을 제공받아 작성한 후기입니다. "]
COMMENTS = [
    "{product} {number}번 사진 어디서 사셨어요?",
    "{word} 정말 예쁘네요 저도 써보고 싶어요",
    "잘 보고 갑니다",
    "좋은 하루 보내세요",
]
FIRST_DAY = date(2024, 3, 1)


def write_nights(folder, count, *, first_posts=90, new_posts=6, seed=0):
    """Two files for each night, of posts and comments: new ones, and old posts with more likes or edits."""
    chance, known, files = random.Random(seed), [], []
    for night in range(count):
        today = FIRST_DAY + timedelta(days=night)
        changed = chance.sample(known, min(len(known), 8))
        for post in changed:
            post["Sympathy num"] += chance.randint(1, 5)
        for post in changed[:2]:
            post["Post"] += f" {today:%m월 %d일}에 내용을 고쳤습니다."
        new = [_post(chance, len(known) + n, today) for n in range(new_posts if night else first_posts)]
        known += new
        posts = [
            post | {"crawl_date": today, "weekly viewer mean": chance.randint(50, 900)}
            for post in changed + new
        ]
        comments = [comment for post in new for comment in _comments(chance, post)]
        files.append(
            (_write(folder / f"posts-{night}.csv", posts), _write(folder / f"comments-{night}.csv", comments))
        )
    return files


def _wording(chance, template, product):
    return template.format(
        product=product, word=chance.choice(PRODUCTS[product]), number=chance.randint(2, 999)
    )


def _post(chance, number, today):
    product = chance.choice(sorted(PRODUCTS))
    sentences = [_wording(chance, chance.choice(SENTENCES), product) for _ in range(chance.randint(8, 20))]
    return {
        "keyword": product,
        "blog_id": f"made_up_{chance.randrange(40):02}",
        "log_no": str(223_000_000_000 + number),
        "Title": f"{product} 사용 후기 {number}",
        "Post": chance.choice(OPENINGS) + " ".join(sentences),
        "Image num": chance.randint(1, 20),
        "Comment num": chance.randint(1, 6),
        "Sympathy num": chance.randint(0, 40),
        "Posting Date": f"{today - timedelta(days=chance.randint(1, 200)):%Y. %m. %d. 09:30}",
    }


def _comments(chance, post):
    place = {"blog_id": post["blog_id"], "log_no": post["log_no"]}
    for position in range(1, post["Comment num"] + 1):
        yield place | {
            "position": position,
            "text": _wording(chance, chance.choice(COMMENTS), post["keyword"]),
        }


def _write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
