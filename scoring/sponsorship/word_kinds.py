"""Kinds of words, so that what the model learns of one word holds for its like. No kind decides anything.

A low line stands for a space that may be missing. Where two begin at one letter, the one listed first wins.
"""

import re
from functools import cache, lru_cache
from itertools import groupby

_POST = "후기 리뷰 포스팅 포스트 게시[글물] 콘텐츠 컨텐츠 서평 사용기 체험기 방문기 구매평 상품평 글"
_KINDS = {
    "own_money": (
        "내_돈 제_돈 사비 자비로 제_카드 내_카드 제값 직접_구[매입] 직접_결제 직접_[사산샀] 돈_내고 돈_주고 "
        "지갑 월급 [제내]_통장 용돈"
    ),
    "this_post": f"(?<![가-힣])(?:본|이|해당|이번|위)_(?:{'|'.join(_POST.split())})",
    "role": (
        "앰[버배베]서[더다] 엠[버배베]서[더다] 홍보대사 크루 기자단 에디터 리뷰어 홍보단 모니터단 테스터 "
        "프렌즈 패널 프로슈머 크리에이터 ambassador"
    ),
    "trial": "체험단 서포터즈 서평단 평가단 품평단 리뷰단 캠페인 미션 시딩 팸투어",
    "others": (
        "다른_블로 다들 죄다 다른_분 블로거들 분들은 인플루언서들 유튜버 남들 이웃 사람들 그_사람 "
        "글들 후기들 리뷰들 대부분 요즘 검색"
    ),
    "post": f"{_POST} review post",
    "blog": "블로[그거] sns 인스타 인플루언서 홍보 소개 취재",
    "fee": "원고료 고료 활동비 제작비 광고[비료] 사례[금비를] 수고비 보수를 금전 경제적 유료 paid",
    "commission": "수수료 커미션 수익 소개[비료] 건당 팔[리릴린] 판매[액금] 매출 실적 commission",
    "programme": "파트너스 어필리에이트 제휴 커넥트 큐레이[터션] 리퍼럴 공구 공동구매 affiliate",
    "link": "링크 배너 코드 추천인 url 주소 link",
    "sponsor": "협찬 스폰(?!지) 후원(?!하는) sponsor gifted",
    "firm": (
        "업체 브랜드 본사 제조사 판매[처자] 출판사 여행사 대행사 기획사 수입사 광고주 쇼핑몰 관광[청공재] "
        "담당자 마케팅 유통사 게임사 제작사 주최 개발사 극단 brand"
    ),
    "advert": "광고 ppl",
    "public": (
        "정부 국가 국비 나라 시청 구청 군청 주민센터 보건소 교육청 고용 공단 지자체 학교 복지 도서관 보조금 "
        "지원금 장학 수당 장려금 바우처 청년 임산부 출산 보험 공제 세금 연말정산 부가세 관세 면세 시에서 "
        "입원 헌혈 군대"
    ),
    "venue": (
        "매장 가게 식당 레스토랑 카페 호텔 리조트 숙소 펜션 병원 학원 공방 미용실 스튜디오 사장님 대표님 "
        "원장님"
    ),
    "employer": "회사 직장 출장 근무 임직원",
    "person": (
        "친구 언니 오빠 누나 동생 엄마 아빠 남편 신랑 아내 어머[니님] 아버[지님] 부모님 지인 동료 선배 후배 "
        "조카 이모 가족 상사 시댁 친정 할머니 장모"
    ),
    "celebrity": "배우[가는] 가수 아이돌 선수 연예인 모델 드라마 방송 그녀",
    "occasion": "생일 돌잔치 결혼식 집들이 졸업 송년회 파티 기념일",
    "launch": "론칭 런칭 신제품 신메뉴 신상 발표회 시사회 시[식음승] 간담회 쇼룸 프레스 오픈",
    "fault": (
        "불량 고장 파손 오배송 보증 리콜 하자 누락 교환 반품 취소 수리 결항 연착 지연 실수 항의 교체 죄송 "
        "사과의 해지 분실 잘못 늦[게어] 미안 불편 피해 보상금"
    ),
    "everyone": (
        "기본 서비스로 무한 리필 누구나 참가자 투숙객 고객 손님 회원 입장 웰컴 셀프 사은품 인원 기내 대회"
    ),
    "side_item": "반찬 찬으로 샐러드 후식 음료 커피 생수 조식 수건 간식 기념품 셔틀 주차 와이파이",
    "deal": "카드 멤버십 통신사 세일 첫_구매 신규 가입 약정 학생 현금",
    "advice": "견적 상담 계약서 답변 처방 추천받 안내 설명 진단 정보 자료 기능 사진 이미지",
    "cost": (
        "비용 경비 금액 대금 요금 값 식사?[비대] 숙박[비료] 이용료 수[강업][비료] 시술비 진료비 재료비 "
        "참가비 전액 정가 돈"
    ),
    "reward": "포인트 적립금 적립 마일리지 쿠폰 상품권 기프티콘 리워드 혜택 보상 크레딧",
    "back": "환급 환불 페이백 캐시백 돌려 정산 보전 입금 리펀 계좌",
    "discount": "할인 감면 깎아 반값 절반 특가 저렴 싸게 면제 빼_[주준줬줘]",
    "free": "무료 무상 공짜 free",
    "goods": "제품 상품 물품 물건 샘플 정품 도서 기기 키트 이용권 식사권 체험권 숙박 식사 티켓 장비 product",
    "supply": "제공 지원 지급 증정 공급",
    "lend": "대여 빌려",
    "bear": "부담 대접 내_주[셨셔어었신] 내_줬 대_[주줘] 냈",
    "invite": "초대 초청 불러",
    "draw": "경품 추첨 응모 뽑[아히] 공모",
    "event": "이벤트 프로모션 행사",
    "chosen": "선정 당첨 위촉 발탁 선발 뽑[혀혔]",
    "request": "의뢰 요청 제안 제의 부탁 달라[고며] 보라[고며]",
    "joint": "협업 콜라보 파트너십 계약",
    "recruit": "모집 모십 신청",
    "activity": "활동 자격 일환 참여 진행",
    "terms": "조건 대가 댓가 대신 약속 기로 전제",
    "purpose": "위해 위한 려고 목적",
    "some": "소정 일정 일부",
    "duty": "표시 표기 기재 지침 규정 공정위 해야 셔야",
    "distrust": "속[아았] 거[르릅] 믿[을기] 티가 문구",
    "wish": "싶 좋겠 부럽 부러",
    "seems": "처럼 같[았겠] 오해 줄_알 인_척",
    "refuse": "거절 사양 패스 떨어[졌져]서? 탈락",
    "negation": "아[니님닙닌녜] 않 없 안_[받했하해내] 못 말고 무관 x not? 노노 ㄴㄴ 노협찬 비협찬 무협찬",
    "offer": "(?<!알려.)드립니다 드려요 드릴 세요 십시오",
    "if_you": "시면 실_경우",
    "can": "수_있 수도_있",
    "hearsay": "냐[고는] [다라]고_[해하합] 다는 대요 더라 던데 다네",
    "promised": "준[다대] 주신[다대]",
    "got": "받[았음습]",
    "getting": "받[아고은게]",
    "get": "받 얻 수령 receiv",
    "gave": "주[셨셔신] 줘서 줬 보내 배려 덕분 마련해 협조",
    "arises": "발생 들어[와옵오] 생[겨깁기] 쌓[여입] 돌아[와옵갑] 떨어[져집]",
    "if_written": "쓰면 올리면 남기면 작성하면 작성_시 작성_후 등록",
    "write": "작성 [쓴씁썼] 쓰[는고게기] 써_[봅봐보본주] 올[립린리려] 남[깁긴기겨] 적[어었습는] 기록 제작",
    "declare": "밝[힙혀] 알립 임을 명시 솔직 주관적",
    "buy": "구[매입] 결제 주문 예약 샀 사[니서면] 계산",
    "visit": "다녀 방문 체험 사용 이용 참석 관람",
    "from": "로부터 측",
    "to_me": "저에게 저한테 제게 저도 작성자 운영자 필자 글쓴이",
    "me": "저는 제가",
    "but": "지만 으나 는데",
    "gift": "선물",
    "way": "으려면 방법 는_법 팁",
}
# Kinds that play one part in a sentence. Any other kind is a part by itself.
_PARTS = {
    "writing": "this_post post blog write if_written",
    "benefit": "fee sponsor cost reward back discount free goods lend bear invite draw gift",
    "giver": "firm venue from",
    "other_giver": "public employer person",
    "somebody_else": "others celebrity duty distrust way recruit",
    "other_reason": "occasion fault everyone side_item deal advice",
    "membership": "role trial",
    "exchange": "terms purpose promised request joint",
    "passing": "supply got getting get gave arises",
    "unreal": "wish seems refuse negation",
    "earning": "commission programme",
}
_PART_OF = {kind: part for part, kinds in _PARTS.items() for kind in kinds.split()}
_PATTERNS = {kind: re.compile("|".join(words.split()).replace("_", " ?")) for kind, words in _KINDS.items()}
_WORD = re.compile("|".join(pattern.pattern for pattern in _PATTERNS.values()))


@lru_cache(maxsize=256)  # Asked when a sentence is chosen, and again when it is read.
def kinds_in(sentence: str) -> tuple[str, ...]:
    """The kind of each known word, in order."""
    plain = " ".join(sentence.replace("\u200b", " ").lower().split())
    return tuple(_kind_of(word) for word in _WORD.findall(plain))


def parts_of(kinds: tuple[str, ...]) -> list[str]:
    return [part for part, _ in groupby(_PART_OF.get(kind, kind) for kind in kinds)]


@cache
def _kind_of(word: str) -> str:
    return next(kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(word))
