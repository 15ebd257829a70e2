"""Notes in English and Korean. A note is a code with its figures, so that a page can say it in either."""

from collections.abc import Iterable
from typing import Any

Note = dict[str, Any]

_TRADES = {
    "seller": ("a seller", "판매자"),
    "group_buy": ("a group-buy host", "공동구매 진행자"),
    "academy": ("an academy or studio that sells classes", "학원·공방"),
    "organisation": ("a company or public body", "기업·기관"),
    "media": ("a news outlet", "언론·매체"),
}

_SENTENCES = {
    # Reasons.
    "wrote_on_it": (
        "Wrote {count:.0f} post{s} about this product.",
        "이 제품에 관한 글을 {count:.0f}건 썼습니다.",
    ),
    "wrote_on_similar": (
        "No post on this product; predicted from writing about {product}.",
        "이 제품 글은 없고, 비슷한 제품({product}) 글로 예측했습니다.",
    ),
    "wrote_near_it": (
        "No post on this product; predicted from posts that use its vocabulary.",
        "이 제품 글은 없고, 어휘가 비슷한 글로 예측했습니다.",
    ),
    "like_its_bloggers": (
        "No post on this product; predicted from bloggers with the same subjects who wrote one.",
        "이 제품 글은 없고, 주제가 비슷한 다른 블로거의 글로 예측했습니다.",
    ),
    "far_from_it": (
        "No known post on or near this product.",
        "이 제품이나 가까운 주제의 글이 확인되지 않았습니다.",
    ),
    "reactions": (
        "A sponsored post should get about {likes:,.0f} likes and {comments:,.1f} real comments.",
        "협찬 글 한 건에 공감 약 {likes:,.0f}개, 진짜 댓글 약 {comments:,.1f}개가 예상됩니다.",
    ),
    "visitors": ("{visitors:,.0f} visitors a day.", "하루 방문자 {visitors:,.0f}명입니다."),
    "real_comments": (
        "{share:.0%} of readers' comments are about the product.",
        "독자 댓글의 {share:.0%}가 제품에 관한 내용입니다.",
    ),
    "writing": ("Their writing scores {score:.2f} of 1.", "글쓰기 점수는 1점 만점에 {score:.2f}점입니다."),
    # Bars.
    **{
        trade: (
            f"Reads like {english}: {{count:.0f}} of {{total:.0f}} posts have wording such as {{words}}.",
            f"{korean} 블로그로 보입니다. "
            "글 {total:.0f}건 중 {count:.0f}건에 이런 표현이 있습니다: {words}.",
        )
        for trade, (english, korean) in _TRADES.items()
    },
    **{
        f"{trade}_by_name": (
            f"Named like {english}: {{name}}.",
            f"이름이 {korean} 블로그로 보입니다: {{name}}.",
        )
        for trade, (english, korean) in _TRADES.items()
    },
    "business_voice": (
        "Reads like a business, school, institution or news outlet in {count:.0f} of {total:.0f} posts, "
        "by a model's estimate.",
        "개인이 아닌 업체·학원·기관·언론의 블로그로 보입니다. "
        "글 {total:.0f}건 중 {count:.0f}건의 문체가 그렇습니다(모델 추정).",
    ),
    "closed": ("The blog is private or gone.", "비공개이거나 사라진 블로그입니다."),
    "copy_ring": (
        "{count:.0f} of {total:.0f} posts are near copies of other blogs' posts.",
        "글 {total:.0f}건 중 {count:.0f}건이 다른 블로그의 글과 거의 같습니다.",
    ),
    "comment_ring": (
        "{share:.0%} of comments come from {count:.0f} bloggers who get comments back, and few are real.",
        "댓글의 {share:.0%}가 서로 댓글을 주고받는 블로거 {count:.0f}명의 것이고, 진짜 댓글은 드뭅니다.",
    ),
    "few_visitors": (
        "{visitors:,.1f} visitors a day is under the floor of {floor:,.1f}.",
        "하루 방문자 {visitors:,.1f}명으로 기준({floor:,.1f}명)에 못 미칩니다.",
    ),
    "few_comments": (
        "Neither comments (average {average:.1f} a post) nor their real, positive share is above average.",
        "댓글 수(평균 {average:.1f}개)도, 진짜 긍정 댓글 비율도 평균을 넘지 못합니다.",
    ),
    "banned": ("Banned by a person: {reason}", "담당자가 제외했습니다: {reason}"),
    "allowed": ("A person overruled the bars: {reason}", "담당자가 제외 사유를 해제했습니다: {reason}"),
    # Warnings.
    "comment_circle": (
        "{share:.0%} of comments come from the same {count:.0f} blogger{s}.",
        "댓글의 {share:.0%}를 같은 블로거 {count:.0f}명이 답니다.",
    ),
    "copied_posts": (
        "{count:.0f} post{s} nearly the same as an earlier one on another blog.",
        "다른 블로그의 먼저 올라온 글과 거의 같은 글이 {count:.0f}건 있습니다.",
    ),
    "templated_posts": (
        "{count:.0f} posts mostly repeat their own earlier ones.",
        "자신의 이전 글을 거의 그대로 반복한 글이 {count:.0f}건 있습니다.",
    ),
    "mostly_sponsored": (
        "{count:.0f} of {total:.0f} known posts are paid for.",
        "확인된 글 {total:.0f}건 중 {count:.0f}건이 협찬입니다.",
    ),
    "failed_disclosures": (
        "{count:.0f} paid post{s} with an inadequate disclosure.",
        "광고 표시가 미흡한 협찬 글이 {count:.0f}건 있습니다.",
    ),
    "dormant": (
        "No post for {days:,.0f} days when the post list was fetched.",
        "글 목록을 읽은 날을 기준으로 {days:,.0f}일 동안 새 글이 없습니다.",
    ),
    # On a list.
    "several_senses": (
        "The name has several senses or kinds in posts: {senses}. "
        "Drop one with `ipsomun product add NAME --exclude WORD`.",
        "이 이름은 여러 뜻이나 종류로 쓰입니다: {senses}. 원하지 않는 뜻은 제외어로 빼 주세요.",
    ),
    "few_qualify": ("Only {count} blogger{s} can be listed.", "조건에 맞는 블로거가 {count}명뿐입니다."),
    "few_wrote": (
        "Only {count} blogger{s} who can be hired wrote about it; the other places are predicted.",
        "이 제품 글을 쓴 섭외 가능한 블로거는 {count}명뿐이며, 나머지는 예측입니다.",
    ),
    "none_wrote": (
        "No blogger who can be hired has a known post about it, so every place is predicted.",
        "이 제품 글을 쓴 섭외 가능한 블로거가 없어 모든 순위가 예측입니다.",
    ),
    "new_product": (
        "Added since the last run, so it is ranked by similar products. The next run looks for posts on it.",
        "마지막 실행 뒤에 추가되어 비슷한 제품으로 순위를 냈습니다. 다음 실행에서 관련 글을 찾습니다.",
    ),
    "nothing_alike": (
        "No known product is like it, so the list ignores the subject. Describe it or give its properties.",
        "비슷한 제품이 없어 주제를 반영하지 못했습니다. 제품 설명이나 속성을 넣어 주세요.",
    ),
    "kind_unknown": (
        "Whether it is an IT product is not known, so tone is left out.",
        "IT 제품인지 알 수 없어 어조 점수는 뺐습니다.",
    ),
    "source_unread": (
        "Not read in the last crawl: {source} ({state}). `ipsomun status` gives the remedy.",
        "마지막 수집에서 읽지 못했습니다: {source} ({state}). 상태 페이지에 해결 방법이 있습니다.",
    ),
    # On a run.
    "no_comment_texts": (
        "No comment texts were read, so comment counts are taken as they are.",
        "댓글 내용을 읽지 못해 댓글 수를 그대로 썼습니다.",
    ),
    "missing_visitors": (
        "Daily visitors are unknown for {share:.0%} of bloggers, and left out of their reach.",
        "블로거의 {share:.0%}는 하루 방문자를 알 수 없어 도달 점수에서 뺐습니다.",
    ),
    "missing_neighbours": (
        "Neighbours are unknown for {share:.0%} of bloggers, and left out of their reach.",
        "블로거의 {share:.0%}는 이웃 수를 알 수 없어 도달 점수에서 뺐습니다.",
    ),
    "missing_likes": (
        "Likes are unknown for {share:.0%} of posts.",
        "글의 {share:.0%}는 공감 수를 알 수 없습니다.",
    ),
    "missing_comments": (
        "Comment counts are unknown for {share:.0%} of posts.",
        "글의 {share:.0%}는 댓글 수를 알 수 없습니다.",
    ),
    "no_contrast": (
        "Sponsored and direct posts were not both found, so word frequency and TF-IDF are left out.",
        "협찬 글과 직접 쓴 글이 모두 있지는 않아 단어 빈도와 TF-IDF는 뺐습니다.",
    ),
    "too_few_outcomes": (
        "Refitting the weights needs {rows} outcomes from {bloggers} known bloggers.",
        "가중치를 다시 맞추려면 확인된 블로거 {bloggers}명의 성과 {rows}건이 필요합니다.",
    ),
    "weights_refitted": (
        "The weights were refitted on {count} outcomes: "
        "rank correlation on unseen bloggers {after}, from {before}.",
        "성과 {count}건으로 가중치를 다시 맞췄습니다. "
        "교차 검증 순위 상관은 {before}에서 {after}로 올랐습니다.",
    ),
    "weights_kept": (
        "The default weights stay: "
        "a refit on {count} outcomes scored {after} on unseen bloggers, against {before}.",
        "기본 가중치를 유지합니다. "
        "성과 {count}건으로 맞춘 값의 교차 검증 순위 상관은 {after}, 기본값은 {before}입니다.",
    ),
    # What is unknown of a blogger.
    "unknown_visitors": (
        "Daily visitors are hidden or were not read.",
        "하루 방문자가 비공개이거나 읽지 못했습니다.",
    ),
    "unknown_comments": ("No comment text of theirs was read.", "이 블로그의 댓글 내용은 읽지 못했습니다."),
    "unknown_activity": (
        "Their post list was not fetched, so they may have newer posts, or be dormant.",
        "글 목록을 읽지 않아 더 새로운 글이 있는지, 휴면 상태인지 알 수 없습니다.",
    ),
    "unknown_sponsored": (
        "No sponsored post of theirs is known, so its forecast borrows other bloggers' difference.",
        "확인된 협찬 글이 없어 다른 블로거들의 차이로 협찬 글 반응을 예측했습니다.",
    ),
    "thin_evidence": ("Only {count} post{s} known on this blog.", "확인된 글이 {count}건뿐입니다."),
    # Why a rank moved.
    "newly_known": (
        "Not ranked for this product in the run before.",
        "이전 실행에서는 이 제품 순위에 없었습니다.",
    ),
    "unmoved": ("The rank is the same as in the run before.", "이전 실행과 순위가 같습니다."),
    "rose": ("Rose from {before} to {after}.", "{before}위에서 {after}위로 올랐습니다."),
    "fell": ("Fell from {before} to {after}.", "{before}위에서 {after}위로 내려갔습니다."),
    "became_eligible": ("Could not be hired in the run before.", "이전 실행에서는 섭외 대상이 아니었습니다."),
    "became_ineligible": ("Could be hired in the run before.", "이전 실행에서는 섭외 대상이었습니다."),
    "posts_changed": (
        "Posts on the product went from {before} to {after}.",
        "이 제품 글이 {before}건에서 {after}건이 되었습니다.",
    ),
    "part_changed": ("The largest change: {part} {change:+.3f}.", "가장 큰 변화: {part} {change:+.3f}."),
    "others_moved": (
        "Their own score hardly changed; other bloggers moved.",
        "본인 점수는 거의 그대로이고, 다른 블로거의 순위가 바뀌었습니다.",
    ),
    "settings_changed": (
        "The settings, weights or models changed.",
        "설정, 가중치 또는 모델이 바뀌었습니다.",
    ),
}

_NAMES = {
    "observed": ("observed", "관측"),
    "similar_products": ("similar products", "비슷한 제품"),
    "similar_bloggers": ("similar bloggers", "비슷한 블로거"),
    "baseline": ("baseline", "기본 예측"),
    "nano": ("nano", "나노"),
    "micro": ("micro", "마이크로"),
    "mid": ("mid", "중형"),
    "macro": ("macro", "대형"),
    "product_average": ("the product's average", "제품 평균"),
    "track_record": ("track record", "평소 실적"),
    "own_posts": ("own posts on it", "이 제품 글"),
    "subject_distance": ("little writing on the subject", "주제와의 거리"),
    "dormancy": ("dormancy", "휴면"),
    "limit": ("kept within 0 to 1", "0~1 범위 보정"),
    "reach_score": ("reach", "도달"),
    "text_score": ("text", "글"),
    "tone_score": ("tone", "어조"),
    "word_frequency_score": ("word frequency", "단어 빈도"),
    "tfidf_score": ("TF-IDF", "TF-IDF"),
    "noun_josa_score": ("noun/josa", "명사/조사"),
    "length_score": ("length", "길이"),
    "image_score": ("images", "사진"),
    "video_score": ("video", "동영상"),
    "gif_score": ("GIFs", "GIF"),
    "sticker_score": ("stickers", "스티커"),
    "characters_per_image_score": ("characters per image", "사진당 글자 수"),
    "directness_score": ("reads as direct", "직접 후기다움"),
}


def say(note: Note, language: str = "en") -> str:
    figures = note | {"s": "" if note.get("count") == 1 else "s"}
    if "senses" in note:
        figures["senses"] = "; ".join(
            f"{', '.join(one['words'])} ({one['share']:.0%})" for one in note["senses"]
        )
    if "part" in note:
        figures["part"] = name_of(note["part"], language)
    return _SENTENCES[note["code"]][language == "ko"].format_map(figures)


def say_all(notes: Iterable[Note], language: str = "en") -> str:
    return " ".join(say(note, language) for note in notes)


def name_of(code: str, language: str = "en") -> str:
    """A basis, size band or part of a score."""
    return _NAMES[code][language == "ko"] if code in _NAMES else code
