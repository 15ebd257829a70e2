"""Wording that shows what kind of post this is. None of it names a product.

A phrase of four letters or more matches whatever its spacing. 2 marks a phrase that few others would write,
and 1 a phrase that a reviewer may also use now and then.
"""


def _weighed(sure: str, likely: str = "") -> dict[str, int]:
    lists = ((likely, 1), (sure, 2))
    return {phrase.strip(): weight for text, weight in lists for phrase in text.split(",") if phrase.strip()}


_TRADES = {
    "seller": _weighed(
        """저희 제품, 저희 매장, 저희 쇼핑몰, 저희 스토어, 저희 업체, 저희 가게, 당사는, 당사의, 당사에서,
        폐사는, 주문 문의, 구매 문의, 구입 문의, 제작 문의, 견적 문의, 납품 문의, 도매 문의, 가격 문의,
        상품 문의, 주문은 카톡, 주문해 주신, 주문 주신, 주문해 주셨, 주문 주셨, 주문해 주셔서, 의뢰해 주신,
        의뢰해 주셨, 의뢰 주신, 의뢰하신, 구매해 주신, 구매해 주셔서, 구입해 주셔서, 구입해 주신,
        납품해 드, 납품하였, 납품했, 납품 사례, 입고되었습니다, 입고됐어요, 재입고 되었, 판매하고 있습니다,
        저희 블로그를, 저희 홈페이지, 저희 사이트, 저희 마켓, 저희 샵, 제 스토어에, 스토어에 올려,
        스토어에 먼저, 스토어에 업로드, 스토어에 등록, 스토어에서 만나보, 마켓으로 가시면, 솔루션입니다,
        테크입니다, 시스템입니다, 코리아입니다, 산업입니다, 전자입니다, 컴퍼니입니다, 스토어입니다,
        마켓입니다, 상사입니다, 계측기입니다, 담당자입니다, 블로그 지기, 제작해 드립니다, 제작해 드렸,
        시공 사례, 시공해 드, 설치해 드렸, 수리해 드, 보내 드립니다, 발송해 드, 입금 확인, 입금 계좌,
        입금자명, 전문 업체입니다, 전문 기업입니다, 공식 블로그입니다, 문의 주시면, 문의 주세요,
        문의 바랍니다, 연락 주시면, 연락 주세요, 전화 주세요, 전화 주시면, 상담해 드, 고객님께서,
        고객님들""",
        """고객님, 저희 회사, 주문 제작, 카톡 문의, 문의 전화, 전화 문의, 상담 문의, 대표 전화,
        사업자 등록, 세금 계산서, 스토어 찜, 톡톡 문의, 판매 중입니다, 소개해 드릴 제품, 구매 가능합니다,
        구매하실 수 있습니다, 문의하세요, 카톡 아이디, 플러스 친구, 문의는, 010-, 070-, tel, fax, 대리점,
        공식 블로그, 출시했습니다, 많은 관심과 사랑, 많은 관심 부탁, 홈페이지를 참고, 개발하였습니다,
        만나실 수 있습니다, 출간되었습니다, 준비했습니다, 할인 판매, 저희 블로그, 자사, 당사, 납품, 시공,
        견적, 출장, 거래처, 상담, smartstore.naver, 저희는, 저희가""",
    ),
    "group_buy": _weighed(
        """공구 오픈, 공구 진행, 공구 마감, 공구 기간, 공구 예고, 공구 일정, 공구 시작, 공구 가격,
        공구 가로, 앵콜 공구, 공동구매 진행, 공동구매 오픈, 공동구매 기간, 공동구매 시작, 마켓 오픈,
        블로그 마켓, 주문서 작성, 구매 폼, 공구합니다, 공구해요, 공구 페이지, 오픈 공구, 이번 공구,
        공구 안내, 공구 공지, 가격 노출 금지, 지난 공구""",
        "공동구매, 마감 안내, 공구 중, 공구가, 공구 제품, 공구 링크, 차 공구",
    ),
    "academy": _weighed(
        """수강 문의, 수업 문의, 클래스 문의, 교육 문의, 강의 문의, 출강 문의, 수강생 작품, 수강생 모집,
        수강생님, 수강생분, 회원님 작품, 회원님께서, 저희 공방, 저희 학원, 저희 센터, 저희 교육원,
        학원입니다, 공방입니다, 교습소입니다, 수업을 진행했, 수업을 진행하였, 수업 진행했, 교육을 진행했,
        교육을 진행하였, 출강 다녀, 출강을 다녀, 수업 예약, 클래스 예약, 클래스 모집, 클래스 안내,
        수업 안내, 강사입니다, 쌤입니다, 교육생 모집""",
        """수강생, 수강 신청, 출강, 창업반, 수강생들, 교육 과정, 아이들과 수업, 수업 후기, 학생들의, 기관,
        교육 일정, 정규 과정, 강사 과정, 자격증 과정, 정규 클래스, 정규 수업, 교육생, 학생들과,
        학생들이, 회원님, 방과후 수업, 단체 수업""",
    ),
    "organisation": _weighed(
        """병원입니다, 의원입니다, 센터입니다, 연구소입니다, 연구원입니다, 재단입니다, 협회입니다,
        도서관입니다, 공단입니다, 공사입니다, 구청입니다, 시청입니다, 진흥원입니다, 대학교입니다,
        산학협력단, 대학생 서포터즈, 대학생 기자단, 시민 여러분, 구민 여러분, 국민 여러분, 임직원 여러분,
        공공누리, all rights reserved, 공식 sns, 참가자 모집, 수강생을 모집, 공식 유튜브 채널, #서포터즈,
        #기자단, 소셜 크리에이터""",
        """주민들이, 시민들이, 임직원, 서포터즈, 신청 기간, 지원 대상, 모집 기간, 문의처, 접수 기간,
        업무 협약""",
    ),
    "media": _weighed(
        """무단 전재, 재배포 금지, 기자 =, 기자], 기자입니다, 보도 자료, 저작권자, 기사 제보, 기사 원문,
        사진 제공, 일 밝혔다, 관계자는, 통신원, 편집주간, 편집장, 편집부, 객원 기자, 텔레그램 구독,
        뉴스레터 구독, 시민 기자, 명예 기자, 블로그 기자단, 글 ｜""",
        """고 밝혔다, 고 말했다, 고 전했다, 고 설명했다, 고 덧붙였다, 사진=, 연합뉴스, 기자단, 뉴스레터,
        구독하기, 에디터, 취재, 매거진""",
    ),
}

# A buyer's own voice, which speaks against every trade.
_BUYER = _weighed(
    "내돈내산, 제공받아, 제공 받았, 지원받아, 원고료, 체험단",
    """구매했, 구입했, 주문했, 샀어요, 샀는데, 샀다, 써 보니, 사용해 보니, 배송 왔, 택배가, 우리 아이,
    신랑, 남편, 다녀왔, 선물 받, 직구, ㅋㅋㅋ""",
)

# A person writing as themselves. A post with none of it may be a firm's.
_PERSONAL = _weighed(
    "", "제가, 저는, 저도, 내가, 나는, 나도, ㅎㅎ, ㅋㅋ, ㅠㅠ, ㅜㅜ, 더라구, 더라고, 것 같, 네요"
)


def _joined(starts: str, ends: str) -> dict[str, int]:
    return {start.strip() + end.strip(): 1 for start in starts.split(",") for end in ends.split(",")}


# Who does what for whom. Unlike a trade's wording, this is the same in every field.
_ROLES = {
    "serving": _joined("해, 내, 어, 아, 와", "드렸, 드립니다, 드리고 있, 드려요, 드리는, 드리니")
    | _joined("해 드, 어 드, 아 드", "렸"),
    "being patronised": _joined(
        "주문, 의뢰, 방문, 문의, 구매, 예약, 요청, 선택, 내원, 입고, 신청, 연락",
        "해 주신, 해 주셨, 해 주셔, 해 주시, 해 주세, 주신, 주셨, 주셔, 주시, 주세, 하셨, 하신",
    )
    | _joined("찾아, 맡겨", "주신, 주셨, 주셔, 주시, 주세"),
    "customers": _weighed("", "고객, 손님, 회원님, 수강생, 환자, 차주, 원생"),
    "inviting": _weighed(
        "", "만나보, 만나 보, 오세요, 놀러오, 놀러 오, 이용해 보, 이용해 주, 맡겨, 함께 하세요, 함께 해 보"
    ),
    "taking calls": _weighed("", "문의, 상담, 카톡, 카카오톡, 톡톡, kakao"),
    "linking": _weighed("", "클릭, 링크, 바로 가기, 하러 가기"),
    "keeping stock": _weighed("", "입고, 출고, 발송, 품절, 재고, 마감, 오픈, 출시"),
    "working": _weighed("", "작업, 제작, 시공, 설치, 교체, 수업, 진행"),
    "noting opening hours": _weighed("", "영업 시간, 운영 시간, 휴무, 주차"),
    "reviewing": _weighed("", "후기, 리뷰, 솔직"),
    "quoting": _weighed("", "출처"),
    "asking for readers": _weighed("", "댓글, 공감, 이웃, 구독"),
}

# The voice model learns two weights for each group's points: in the whole post, and in its sign-off.
# No phrase decides anything by itself.
VOICE_CUES = (*_TRADES.values(), _BUYER, _PERSONAL, *_ROLES.values())

GIVEAWAY = _weighed(
    """나눔 이벤트, 댓글 이벤트, 이웃 이벤트, 당첨자 발표, 추첨을 통해, 추첨하여, 추첨해서, 응모 방법,
    응모 기간, 체험단 모집, 나눔 신청, 나눔합니다, 나눔해요, 공유 이벤트, 스크랩 이벤트""",
    "참여 방법, 이벤트 기간, 당첨 인원, 모집 인원, 신청 방법, 비밀 댓글로, 당첨되신",
)
GIVEAWAY_TITLE = "나눔|이벤트|당첨자|체험단 ?모집|(?i:event|giveaway)"

ALL_PHRASES = sorted(GIVEAWAY)
