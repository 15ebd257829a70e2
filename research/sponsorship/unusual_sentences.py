"""Drawing real sentences that speak of a benefit outside the usual formulas. No rule or model has a say."""

import re

import pandas as pd

CUES = {
    "refund": "환급|환불|페이백|캐시백|돌려 ?받",
    "discount": "할인.{0,6}[받제지]|지원금|반값",
    "points": "(?:포인트|적립금|마일리지|쿠폰|상품권|기프티콘).{0,8}(?:받|지급|제공|지원)",
    "invitation": "초대|초청|팸투어",
    "role": "[앰엠][버배베]서|홍보대사|서포터|기자단|리뷰어|체험단|평가단|서평단",
    "commission": "수수료|커미션|파트너스|제휴|수익.{0,8}(?:발생|받)",
    "supply": "제공|지원 ?받|증정",
    "payment": "협찬|광고|원고료|대가|댓가",
    "gift": "무상|무료로|공짜|보내 ?주[셔신셨]|선물.{0,3}받",
}
_FORMULA = re.compile(
    "(?:제품|상품|원고료|서비스|식사권).{0,16}(?:제공|지원|지급|협찬) ?받.{0,40}(?:작성|후기|리뷰|포스팅)"
    "|원고료.{0,3}받.{0,30}작성|파트너스 ?활동.{0,30}수수료"
)
_OF_A_POST = re.compile("후기|리뷰|포스팅|포스트|게시[글물]|작성|블로그|[콘컨]텐츠|글[은을이입]")
_SENTENCE = re.compile(r".+?(?:(?:니다|[어아에예해세네데구고]요|죠|[.!?](?![a-z\d]))[.!?~]*|\u200b|$)", re.S)
_SHORTEST, _LONGEST = 12, 160


def cued_sentences(posts: pd.DataFrame) -> pd.DataFrame:
    """Shuffled, with one for each blogger and cue, and no two alike. A sentence goes by its first cue."""
    any_cue = re.compile("|".join(CUES.values()))
    rows = [
        (post.Index, *found.span(), post.blog_id, found[0])
        for post in posts[posts.text.str.contains(any_cue)].itertuples()
        for found in _SENTENCE.finditer(post.text)
        if _SHORTEST <= len(found[0]) <= _LONGEST and any_cue.search(found[0])
    ]
    table = pd.DataFrame(rows, columns=["text_key", "start", "end", "blog_id", "text"])
    table = table[~table.text.str.contains(_FORMULA)].sample(frac=1, random_state=0)
    table["cue"] = [next(name for name, cue in CUES.items() if re.search(cue, text)) for text in table.text]
    table["is_of_a_post"] = table.text.str.contains(_OF_A_POST)
    table = table[~table.text.str.replace("[^가-힣]", "", regex=True).duplicated()]
    return table.drop_duplicates(["blog_id", "cue", "is_of_a_post"])


def drawn(sentences: pd.DataFrame, of_a_post: int, others: int) -> pd.DataFrame:
    """For each cue, up to so many sentences that mention a post, and so many that do not."""
    places = sentences.groupby(["cue", "is_of_a_post"]).cumcount()
    return sentences[places < sentences.is_of_a_post.map({True: of_a_post, False: others})]
