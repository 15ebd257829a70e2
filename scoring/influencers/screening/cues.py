"""Wording that shows what kind of post this is. None of it names a product.

A phrase of four letters or more matches whatever its spacing. 2 marks a phrase that few others would write,
and 1 a phrase that a reviewer may also use now and then.
"""


def _weighed(sure: str, likely: str = "") -> dict[str, int]:
    lists = ((likely, 1), (sure, 2))
    return {phrase.strip(): weight for text, weight in lists for phrase in text.split(",") if phrase.strip()}


GIVEAWAY = _weighed(
    """나눔 이벤트, 댓글 이벤트, 이웃 이벤트, 당첨자 발표, 추첨을 통해, 추첨하여, 추첨해서, 응모 방법,
    응모 기간, 체험단 모집, 나눔 신청, 나눔합니다, 나눔해요, 공유 이벤트, 스크랩 이벤트""",
    "참여 방법, 이벤트 기간, 당첨 인원, 모집 인원, 신청 방법, 비밀 댓글로, 당첨되신",
)
GIVEAWAY_TITLE = "나눔|이벤트|당첨자|체험단 ?모집|(?i:event|giveaway)"

ALL_PHRASES = sorted(GIVEAWAY)

# Subjects in which any product's name turns up as the name of something else. Dictionary forms.
OTHER_SUBJECTS = {
    "eating_out": """맛집 식당 메뉴 메뉴판 반찬 안주 회식 영업시간 웨이팅 맛있다 음식점 국물 디저트 케이크
    빵 버거 카페""",
    "travel": """여행 관광 입장료 주차장 주차 등산 산행 산책 코스 숙소 공원 전망대 박물관 관람 전시 축제
    마을 입구""",
    "stories": "영화 드라마 감독 배우 주인공 줄거리 소설 작가 시인 그림책 가사 앨범 노래 가수 웹툰 출연",
    "money": """공제 가입 대출 보험 소득 세금 주가 주식 투자 금리 폐업 소상공인 매출 분양 청약 납입
    비트코인 암호화폐 거래소""",
    "public_affairs": "기부 후원 재단 캠페인 복지 봉사 기탁 협약 정부 주민 지원금 의원 정책 위원회",
    "careers": "자격증 기능사 인강 필기 실기 합격 취업 학과 채용 국비 시험 취득",
    "industry": "산업 혁명 기업 시장 전망 글로벌 분야 연구 업계 발표 규모",
    "law": "법 기준 규정 판결 배상 소송 민원 의무 개정 법원 고시",
    "games_and_apps": """어플 앱 아이템 퀘스트 공략 스킬 레벨 업데이트 다운로드 윈도우 단축키 유튜브 설정
    아이폰 갤럭시 안드로이드""",
    "vehicles": "엔진 차량 정비 주행 오토바이 바이크 시승 타이어 중고차",
}

SUBJECT_TITLES = {
    "eating_out": "맛집|식당|카페|회식|케이크|먹음|먹방",
    "travel": "여행|가볼만한|산행|등산|산책|나들이|공원|박물관|전시|주차",
    "stories": "영화|드라마|소설|그림책|가사|웹툰|[0-9]회 ",
    "money": "공제|대출|보험|주가|관련주|코인|화폐|세금",
    "public_affairs": "기부|후원|재단|캠페인|봉사|지원 ?사업",
    "careers": "자격증|기능사|인강|학과|채용|취업",
    "industry": "산업|기업|시장|전망",
    "law": "의무화|판결|배상|민원|법률",
    "games_and_apps": "앱|어플|공략|유튜브|아이폰|윈도우",
    "vehicles": "시승|정비|엔진",
}

# Words of somebody who had the thing in their hands.
HANDS_ON = """
구매 구입 사다 주문 배송 택배 박스 포장 구성품 개봉 설명서 사용 쓰다 만들다 완성 설치 연결 가격 제품 후기
리뷰 디자인 사이즈 크기 무게 색상 재료 키트 누르다 넣다 붙이다
"""
