"""The headers of shops' exports, analytics exports and agencies' reports."""

from crawlers.files.kinds.declaration import OBSERVED_AT
from crawlers.files.kinds.post_columns import ADDRESS_FIELDS
from crawlers.files.tables.columns import Field, Layout, Schema

_URL, _BLOG_ID, _LOG_NO = ADDRESS_FIELDS
SUBJECT_FIELDS = (
    # Not 주소, which in a shop's export is where the parcel goes.
    Field(
        "url", f"{_URL.headers}, post, 포스트", "link, 링크, blog, 블로그, 블로그 URL, 블로그 주소, blog url"
    ),
    Field("blog_id", _BLOG_ID.headers, "blogger, 블로거"),
    _LOG_NO,
    Field(
        "tag",
        "nt_detail, utm_content, session manual ad content, 세션 수동 광고 콘텐츠, 수동 광고 콘텐츠",
        "ad content, 광고 콘텐츠, tracking link, 추적 링크, landing page, 방문 페이지",
    ),
    Field(
        "source",
        "nt_source, utm_source, session source, 세션 소스",
        "session source/medium, 세션 소스/매체, 소스",
    ),
    Field("medium", "nt_medium, utm_medium, session medium, 세션 매체", "매체"),
    Field("campaign", "utm_campaign, session campaign, 세션 캠페인, 캠페인, 캠페인명"),
    Field(
        "coupon",
        "coupon code, discount code, promo code, 쿠폰 코드, 쿠폰 번호, 할인 코드",
        "쿠폰, 쿠폰명, 사용 쿠폰",
    ),
    Field(
        "day",
        "date, period, 날짜, 일자, 기간, 결제일, 결제 일시, 결제 일자",
        "order date, 주문일, 주문 일시, 주문 일자",
    ),
)
ORDER_FIELDS = (
    Field("order_id", "order no, order number, transaction id, 주문 번호, 거래 ID"),
    Field("line_id", "line item id, 상품 주문 번호, 품목별 주문 번호"),
    Field("shop", "shop name, store, store name, 쇼핑몰, 쇼핑몰명, 스토어, 스토어명, 판매처, 마켓"),
    Field("item", "상품명, product name", "product, 상품, 제품"),
    Field("option", "옵션, 옵션 정보, 상품 옵션, variant"),
    Field("status", "order status, financial status, 주문 상태", "상태, 결제 상태"),
    Field("claim", "클레임 상태, 환불 상태, 취소 상태"),
    Field("is_refunded", "refunded, 환불 여부, 취소 여부"),
)
MEASURE_FIELDS = (
    Field(
        "clicks",
        "click, click count, link clicks, 클릭, 클릭 수, 유입 수, 링크 클릭 수",
        "sessions, visits, 세션, 세션 수, 유입, 방문 수",
    ),
    Field(
        "orders",
        "order count, purchases, transactions, ecommerce purchases, 주문 수, 주문 건수, 결제 수, 결제 건수, "
        "구매 수, 구매 건수, 결제수(마지막클릭 기준), 결제수(마지막클릭)",
        "conversions, key events, 주요 이벤트, 상품 결제 건수, 주문, 구매, 전환, 전환 수",
    ),
    Field("refunded_orders", "refund count, 환불 수, 환불 건수, 취소 수, 취소 건수, 반품 건수"),
    Field(
        "revenue",
        "sales, purchase revenue, 매출, 매출액, 결제 금액, 구매 수익, 결제금액(마지막클릭 기준), "
        "결제금액(마지막클릭), 판매금액(총), 최종 상품별 총 주문금액",
        "amount, total, order total, total revenue, 금액, 주문 금액, 판매 금액, 총 결제 금액, 총 주문 금액, "
        "상품별 총 주문금액, 수익, 총 수익",
    ),
    Field("net_revenue", "net sales, 판매금액(순), 순매출, 순 매출액, 순 결제 금액"),
    Field(
        "refunds", "refund, refund amount, refunded amount, 환불 금액, 환불액, 취소 금액, 반품 금액", "환불"
    ),
    Field(
        "would_buy_votes",
        "would buy, would buy count, 구매 의향, 구매 의사, 구매 의향 수",
        "votes, vote, 투표, 투표 수, 득표 수",
    ),
    Field("views", "page views, pv, 조회, 조회 수"),
    Field("likes", "like count, 공감, 공감 수, 좋아요, 좋아요 수"),
    Field("comments", "comment count, 댓글, 댓글 수"),
)
MEASURES = tuple(field.name for field in MEASURE_FIELDS)
REVU = Layout("Revu's campaign report", ("콘텐츠 명 (url)", "인플루언서"), {"url": "콘텐츠 명 (url)"})

SCHEMA = Schema(
    (*SUBJECT_FIELDS, *ORDER_FIELDS, *MEASURE_FIELDS, OBSERVED_AT),
    needs=[
        "url|blog_id|tag|coupon|source|order_id|line_id",
        "clicks|orders|revenue|net_revenue|refunds|would_buy_votes|views|likes|comments|order_id|line_id",
    ],
    layouts=[REVU],
    corner="url",
)
