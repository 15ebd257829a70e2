"""A suggestion of whether a product is IT: one that buyers judge by specifications, not by feel."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from scoring.notes import Note
from scoring.text.normalise import squeezed

MOST_POSTS = 300
POST_CHARACTERS = 3_000
FEWEST_CUES = 5

# In a Korean compound the last noun says what the thing is, so the match that ends last decides a name.
_IT_THINGS = (
    "측정기|측정계|계측|감지기|탐지기|테스터|멀티미터|온도계|습도계|체온계|혈압계|혈당계|타이머|센서|모듈|아두이노|라즈베리|"
    "마이크로비트|코딩|컴퓨터|노트북|태블릿|아이패드|갤럭시|아이폰|스마트폰|휴대폰|핸드폰|워치|모니터|키보드|마우스|프린터|"
    "스캐너|공유기|라우터|그래픽카드|메인보드|메모리|외장하드|이어폰|이어버드|헤드폰|헤드셋|스피커|사운드바|마이크|카메라|"
    "웹캠|블랙박스|내비게이션|드론|프로젝터|충전기|배터리|케이블|허브|게임기|로봇|소프트웨어|3d펜|"
    "ssd|cpu|gpu|usb|cctv|arduino|raspberry|sensor|laptop|tablet|keyboard|mouse|monitor|camera|speaker|router"
)
_OTHER_THINGS = (
    "공예|자수|만들기|뜨개|펠트|니들|미니어처|인형|향수|디퓨저|캔들|크림|로션|세럼|에센스|샴푸|화장품|립스틱|세제|유연제|"
    "기저귀|물티슈|청소포|가방|지갑|파우치|케이스|커버|패드|운동화|신발|구두|셔츠|원피스|바지|모자|우산|베개|이불|의자|책상|"
    "수납|그릇|텀블러|커피|과자|간식|영양제|사료|티백|허브차|무드등|악기|컬러링|퍼즐|"
    "cream|lotion|perfume|candle|shoes|bag|coffee"
)
_THING = re.compile(f"(?P<it>{_IT_THINGS})|(?P<other>{_OTHER_THINGS})")
_TECHNICAL = re.compile(
    "센서|측정|정확도|오차|전압|전류|회로|모듈|코딩|프로그램|펌웨어|소프트웨어|데이터|사양|스펙|해상도|디스플레이|"
    "블루투스|와이파이|호환|입력|출력|설정|성능|단자|연동"
)
_SENSUOUS = re.compile(
    "예쁘|예뻐|예쁜|이쁘|이뻐|이쁜|귀여|귀엽|감성|향기|은은|맛있|부드러|촉촉|포근|취미|힐링|선물|인테리어|분위기"
)


@dataclass(frozen=True)
class Suggestion:
    is_it: bool | None
    """None where nothing tells."""
    reason: Note


def suggest_is_it(name: str, description: str | None = None, posts: Iterable[str] = ()) -> Suggestion:
    """From the name, or failing that from the description, or from the titles or texts of posts about it."""
    for source, words in (("name", name), ("description", description or "")):
        if things := list(_THING.finditer(squeezed(words))):
            return Suggestion(things[-1].lastgroup == "it", Note(f"models.kind.{source}", word=things[-1][0]))
    texts = [text[:POST_CHARACTERS] for text in islice(filter(None, posts), MOST_POSTS)]
    # A word counts once a post, so that no one post decides.
    technical, sensuous = (
        sum(len(set(cues.findall(text))) for text in [description or "", *texts])
        for cues in (_TECHNICAL, _SENSUOUS)
    )
    if technical + sensuous < FEWEST_CUES:
        return Suggestion(None, Note("models.kind.unknown"))
    return Suggestion(technical > sensuous, Note("models.kind.posts", technical=technical, sensuous=sensuous))
