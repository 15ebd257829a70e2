"""Posts as people write them, for telling what a post is about."""

from crawlers.records.blog import Post, SearchHit
from ipsomun.warehouse.tables.rankings import post_scores
from tests.ranking.world import TODAY

POWER_BANK = """
출퇴근길에 폰이 자꾸 꺼져서 보조배터리를 새로 들였어요. 용량은 만 암페어이고 고속 충전이 됩니다.
아이폰 뒤에 자석으로 붙는 보조배터리라 케이블이 필요 없어요. 완충까지 두 시간쯤 걸렸고 발열은 조금
있습니다. 예전 보조배터리보다 얇아서 주머니에 들어가요. 잔량 표시도 보기 편해요. 가벼운 보조배터리
찾는 분께 권합니다.
"""
HAND_FAN = """
여름이라 손선풍기를 샀어요. 바람 세기는 삼 단계이고 날개가 조용합니다. 선풍기를 책상에 세워 둘
수도 있고 목에 걸 수도 있어요. 급할 때는 보조배터리 기능도 된대요. 선풍기 망이 분리돼서 청소가
쉬워요. 땀이 많은 편인데 바람이 시원해서 이 선풍기만 들고 다닙니다. 무더위에 선풍기 하나
장만하세요.
"""
STEW = """
퇴근하고 김치찌개를 끓였어요. 돼지고기와 묵은지를 볶다가 육수를 붓고 두부와 대파를 넣습니다.
레시피를 보는데 폰이 꺼져서 보조배터리를 꽂았네요. 국물이 얼큰해서 밥 두 공기를 먹었어요.
김치찌개는 오래 끓일수록 맛있어요.
"""
TAIPEI = """
대만 타이페이로 삼박 사일 여행을 다녀왔어요. 공항에서 시먼딩 숙소까지 지하철로 갔습니다. 타이페이
야시장에서 곱창국수를 먹고 다음 날은 지우펀 투어를 했어요. 타이페이 여행 경비와 일정도 적어
둘게요.
"""
NIGHT_RUN = """
퇴근하고 밤 열 시에 한강을 달렸다. 야간 러닝은 시원해서 페이스가 잘 나온다. 오 킬로를 뛰고
스트레칭을 했다. 어두운 구간이 있어서 러닝 조끼를 입었다. 내일도 야간 러닝을 나가야지.
"""
SNEAKERS = """
새로 산 스니커즈를 일주일 신어 봤어요. 발볼이 넓어도 편하고 쿠션이 푹신해요. 청바지에 코디하기
좋은 흰색 스니커즈예요. 신발 사이즈는 정사이즈이고 밑창이 가벼워 오래 걸어도 발이 안 아파요.
데일리 스니커즈로 잘 신고 있어요.
"""
GOLF = """
주말 라운딩에 거리 측정기를 들고 갔어요. 골프장 그린까지 거리가 바로 찍혀서 클럽 고르기가
쉬웠어요. 캐디에게 묻지 않아도 되고 슬로프 보정도 됩니다. 필드에서는 거리 측정기가 있어야겠어요.
"""
LASER = """
이사 갈 집 치수를 재려고 거리 측정기를 샀어요. 줄자 없이 벽에 대고 레이저를 쏘면 길이와 면적이
나옵니다. 천장 높이도 혼자 잴 수 있어서 인테리어 공사에 편해요. 실측에는 거리 측정기가
있어야겠어요.
"""


def written(blog_id, title, text, found_by=None):
    key = {"blog_id": blog_id, "log_no": "223000000001", "observed_at": TODAY}
    return [Post(**key, title=title, text=text), *([SearchHit(product=found_by, **key)] if found_by else [])]


def power_bank_search():
    return [
        *written("phone", "아이폰 보조배터리 사용 후기", POWER_BANK, "보조배터리"),
        *written("bare", None, POWER_BANK + " 색은 흰색이에요.", "보조배터리"),
        *written("fan", "보조배터리 기능까지 있는 손선풍기 추천", HAND_FAN, "보조배터리"),
        *written("cook", "돼지고기 김치찌개 끓이기", STEW, "보조배터리"),
        *written("unfound", "맥세이프 보조 배터리 한 달 써 보니", POWER_BANK + " 만족해요."),
    ]


def counted(workspace, product):
    """The relevance of each blogger's post that counts."""
    rows = workspace.warehouse.rows(post_scores.select().where(post_scores.c.product == product))
    return {row["blog_id"]: row["relevance"] for row in rows}
