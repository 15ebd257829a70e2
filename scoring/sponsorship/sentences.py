"""The sentences that might say who paid. Finding one proves nothing: it only earns the model's reading."""

import re
from collections.abc import Iterator

_REACH = 90


def _any_of(*word_lists: str) -> re.Pattern[str]:
    # Each word begins with a plain letter, which lets the scan skip all others.
    return re.compile("|".join(" ".join(word_lists).split()))


# Any sentence with one of these is read.
_TELLING = (
    "협찬 제공.?.?받 지원.?.?받 후원 증정받 고료 체험단 서포터 서평단 기자단 평가단 홍보단 리뷰어 "
    "앰[버배베]서 엠[버배베]서 홍보대사 파트너스 커미션 수수료 어필리 페이백 팸투어 시딩 스폰(?!지) "
    "광고[주비] 활동비 사례[금비] 초청 초대[받를로되돼] 내돈 제돈 내.돈 제.돈 사비[로를] 자비[로를] ponsor "
    "ifted ffiliate mbassador paid.for for.free"
)
# These are everyday words, read only where a sentence has two, or speaks of a post, a giver or a link.
_BENEFITS = (
    "제공 지원 지급 증정 대여 빌려 무상 무료 유료 공짜 할인 감면 깎아 반값 특가 환급 환불 돌려[받주준줘줬] "
    "캐시 적립 포인트 마일리지 리워드 쿠폰 상품권 기프티콘 바우처 사은품 경품 추첨 응모 당첨 선정 위촉 "
    "이벤트 캠페인 이용[료권] 배려 초대 대접 수익 정산 입금 대가 댓가 보상 보수 혜택 소정 의뢰 요청 제안 "
    "협업 콜라보 제휴 파트너 계약 광고 보내.?[주준줘줬왔] 선물 부담[하했해] 면제 비용 경비 금액 값[은을] "
    "돈[을은이] 돈.받 대금 소개비 체험[가용] 저렴 샘플 테스터 키트로 받[아았고은는습기게으음] 활동 자격 "
    "크루 조건 대신 준[다대] 주[셨셔신었] 줘서 보내온 마련해 수령 경제적 수당 얻[고었습]"
)
_FRAMES = (
    "후기 리뷰 포스[팅트] 게시[글물] 콘텐츠 컨텐츠 서평 사용기 체험 방문기 블로[그거] 작성 글[은을이입에] "
    "이.?글 본.?글 홍보 SNS 인플루언서 씁니다 올립니다 남깁니다 업체 브랜드 본사 측[에으의이\\s] 로부터 "
    "께서 제조사 출판사 회사 여행사 대행사 판매[자처] 관광[청공재] 담당자 사장님 대표님 원장님 호텔에서 "
    "매장에서 링크 코드 추천인 제휴 저에게 저한테 제게 활동[으하] 활동.중 일환 소개[합해] "
    "수입사 개발사 주최 제품[은만입이] 도서 적[었습] 제작[되된한] [\\])]"
)
_CUE, _TELLS, _FRAME = _any_of(_TELLING, _BENEFITS), _any_of(_TELLING), _any_of(_FRAMES)
# Bloggers drop stops and break lines in mid-sentence, and some files join lines with no space.
_END = re.compile(
    r"(?:니[다당]|[어아에예해세네데구고져려봐와워돼까나군게]요|[어아에]용|죠|[았었했였한는된이]다(?![고는면가길기])"
    r"|[.!?](?![a-z\d]))[.!?~]*"
)


def candidate_spans(text: str) -> Iterator[tuple[int, int]]:
    """In order, and never overlapping. A long sentence is cut to the words round its cue."""
    done = 0
    while cue := _CUE.search(text, done):
        start = max(done, cue.start() - _REACH)
        for earlier in _END.finditer(text, start, cue.start()):
            start = earlier.end()
        later = _END.search(text, cue.end() - 1, cue.end() + _REACH)
        done = later.end() if later else min(len(text), cue.end() + _REACH)
        has_another_cue = _CUE.search(text, cue.end(), done)
        if has_another_cue or _FRAME.search(text, start, done) or _TELLS.search(text, start, done):
            yield start, done
