import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.sponsorship.trigger_rules import find_mentions
from scoring.sponsorship.verdict import Post, judge

SPONSORED = """
본 포스팅은 업체로부터 제품을 제공받아 작성되었습니다.
이 글은 소정의 원고료를 받고 썼습니다
제 품 을  제 공 받 아  작 성 한  후 기
업체로부터\u200b제품만을\u200b지원 받았어요
본 포스팅은 업제로부터 협잔을 반아 직성되었습니다
식사권을 제공받아 다녀왔어요
[협찬] 가벼운 우산 써 봤어요
[광고] 여름 신상 소개
오늘의 코디 #우산 #제품협찬
유료 광고 포함
원고료 없이 제품만 제공받아 솔직하게 썼습니다
제품을 제공받아 가이드라인 없이 작성한 후기입니다
경제적 대가 없이 제품만 무상으로 받아 작성했습니다
이 리뷰는 제품 외에 어떠한 대가 없이 작성되었습니다
내돈내산은 아니고 협찬 받았어요
내돈내산 하고 싶을 만큼 좋네요. 제품을 지원받아 작성했습니다
체험단에 당첨되어 써 보았어요
저 이번에 우산 서포터즈 3기로 활동하게 되었어요
브랜드에서 보내주셔서 사용해 봤어요
출판사로부터 도서를 증정받아 쓴 서평입니다
본 게시물은 해당 업체의 지원으로 작성되었습니다
리뷰를 작성하고 소정의 적립금을 받았습니다
이 글은 광고를 포함하고 있습니다
협찬받았지만 광고글은 아닙니다
이번에 업체에서 제품을 보내주셔서 체험해 봤습니다
제품 제공: 가나상사
광고 | 여름 우산 추천
제품을 제공받아 과장된 내용 없이 작성했습니다
(협찬) 제로 콜라 마셔 봤어요
내돈내산은 아니고 업체에서 받았어요
리뷰를 쓰면 구매 금액을 환급받는 조건으로 작성했습니다
본 포스팅은 매장에서 할인을 받아 작성했습니다
이 포스팅은 소정의 활동료를 지급 받았음을 알립니다
[금전적 지원] 새 우산
(숙박권 제공) 바닷가에서 하루
파트너스 활동의 일환으로 상품을 제공받았고 판매 수수료도 받습니다
해당 포스팅은 업체로부터 서비스를 무상으로 체험하고 작성하였습니다
"""
AFFILIATE = """
이 포스팅은 쿠팡 파트너스 활동의 일환으로, 이에 따른 일정액의 수수료를 제공받습니다.
파트너스 활동을 통해 일정액의 수수료를 제공받을 수 있음
네이버 쇼핑 커넥트 활동의 일환으로, 판매 발생 시 수수료를 제공받습니다
이 글은 토스쇼핑 쉐어링크 활동의 일환으로 수수료를 받습니다
올리브영 쇼핑 큐레이터 활동의 일환으로 구매 시 일정 금액의 수수료를 제공받습니다
[광고] 우산 추천. 쿠팡 파트너스 활동으로 수수료를 받습니다
내돈내산입니다. 아래 링크로 구매하시면 소정의 커미션을 받습니다
이 포스팅은 가나몰 리워드 활동의 일환으로 수수료를 지급받습니다
"""
SELF_PAID = """
내돈내산 후기입니다
내돈내숙 펜션 이야기
협찬 아님! 내 돈 내 산
제 돈 주고 산 우산이에요
광고·협찬 없이 직접 구매한 솔직 후기입니다
협찬 받은 후기가 너무 많아서 그냥 내돈내산 했어요
"""
NONE_FOUND = """
이 스피커는 블루투스를 지원하고 파우치도 제공됩니다
정부에서 재난지원금을 지원받았어요
가입하면 쿠폰을 제공받을 수 있어요
협찬 아님
협찬아닙니다
광고X 협찬X
#노협찬 #광고아님
유료광고 미포함
본 포스팅은 업체로부터 어떠한 협찬도 받지 않았습니다
본 포스팅은 제품이나 원고료를 제공받지 않고 작성했습니다
업체에서 제품을 제공받아 쓴 글이 아닙니다
원고료를 받고 쓴 후기가 절대 아니에요
이 가게는 드라마에 소품을 협찬했대요
예매수수료 1,000원을 받습니다
밑반찬은 무료로 제공해 주셨어요
사장님이 서비스로 음료를 제공해 주셨어요
우산 체험단 모집! 응모 기간은 이번 주까지 #체험단
체험단 신청했는데 떨어졌어요
내돈내산은 아니고 친구 선물이에요
내 돈 주고 사기는 아까워요
협찬 받고 싶다
제품을 제공받찌 않은 순수한 후기
연말정산 환급받은 후기
광고 보고 샀어요
이 글은 광고가 아닙니다
본 포스팅은 협찬이나 광고가 아닌 개인 기록입니다
원고료는 받지 않았습니다
이 글은 체험단 후기가 아닙니다
협찬 NO
이번 리뷰는 no협찬, no원고료로 작성한 글이에요
#식사협찬없음
내돈내먹은 아니에요
내돈내고 사기엔 비싸요
업체로부터 제품을 제공받은 적이 없습니다
협찬(X)
비협찬 후기
협찬 문의는 메일로 주세요
휴대가 간편해서 사랑받는 제품
국제공항까지 원활하게 갔다
친구로부터 선물을 받아 쓰는 후기
학원에서 교재를 제공받아 공부했다
쿠팡 파트너스 아닙니다
쿠팡 파트너스 활동과 무관하며 수수료를 받지 않습니다
댓글 주신 분들은 소정의 선물을 받을 수 있어요
"""
CASES = {"sponsored": SPONSORED, "affiliate": AFFILIATE, "self_paid": SELF_PAID, "none_found": NONE_FOUND}


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, name) for name, texts in CASES.items() for text in texts.strip().split("\n")],
)
def test_wording_gives_its_verdict(text, expected):
    assert judge(Post(text)).sponsorship == expected


@given(st.lists(st.sampled_from(["", " ", "\u200b", "\n"]), min_size=30, max_size=30))
def test_a_disclosure_is_found_however_it_is_spaced(gaps):
    letters = "본포스팅은업체로부터제품을제공받아작성되었습니다"
    assert judge(Post("".join(map(str.__add__, letters, gaps)))).sponsorship == "sponsored"


@given(
    st.lists(st.sampled_from([*"제공협찬받아원고료내돈산#[ \n\f\u200b\0😀AD", "체험단", "로부터"])).map(
        "".join
    )
)
def test_mentions_lie_inside_any_text(text):
    assert all(0 <= mention.start < mention.end <= len(text) for mention in find_mentions(text))
    assert judge(Post(text)).sponsorship in (*CASES, "unknown")
