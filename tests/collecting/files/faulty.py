"""For each refusal and note of an import, a small file that provokes it."""

import gzip
from dataclasses import dataclass, field

from tests.collecting.files.saving import workbook, zipped

URL = "blog.naver.com/madeup/223000000001"


@dataclass
class Faulty:
    codes: str
    """The messages that it must bring, without `files.`."""
    kind: str
    content: str | bytes
    name: str = "data.csv"
    options: dict[str, str] = field(default_factory=dict)
    limits: dict[str, int] = field(default_factory=dict)

    def write(self):
        return self.content.encode() if isinstance(self.content, str) else self.content


def table(*rows):
    return "\n".join(rows) + "\n"


def past(code, content, **limits):
    return Faulty(f"limit.{code}", "reviews", content, limits=limits)


REFUSED = [
    Faulty("file.empty", "posts", ""),
    Faulty("file.damaged", "posts", b"PK\x03\x04cut"),
    Faulty("file.not_unpacked", "posts", gzip.compress(b"url\n" * 99)[:-9]),
    Faulty("file.empty_archive", "posts", zipped({".hidden": "x"})),
    Faulty("file.unreadable", "posts", b"PAR1 broken"),
    Faulty("file.not_a_table document.pdf", "posts", b"%PDF-1.7"),
    Faulty("document.picture", "posts", b"\x89PNG\r\n"),
    Faulty("file.other_archive file.formats", "posts", b"Rar!\x1a"),
    Faulty("file.undecoded", "posts", b"url\n\xff\xff\xff\x80\xff"),
    Faulty("file.no_encoding", "posts", "url\n", options={"encoding": "한글"}),
    Faulty("file.no_table page.not_understood", "posts", "<html><body>안녕하세요</body></html>"),
    Faulty("page.no_records", "reviews", "<html><title>Access Denied</title></html>"),
    Faulty("json.fenced", "products", '```\n[{"name": "우산"}]'),
    Faulty("json.invalid_at", "products", '[{"name": "우산"'),
    Faulty("json.invalid", "products", '[{"name": "우산"}]'.encode("cp949"), options={"encoding": "utf-8"}),
    Faulty("json.several_tables", "products", '{"가": [{"name": "우산"}], "나": [{"name": "양산"}]}'),
    Faulty("option.kind", "post", "url\n"),
    Faulty("option.date_order", "posts", "url\n", options={"date_order": "dym"}),
    Faulty("option.column", "posts", "url\n", options={"column": "본문"}),
    past("bytes", "내용\n좋아요\n", FILE_BYTES=5),
    past("unpacked", gzip.compress(b"a" * 999), FILE_BYTES=500),
    past("members", zipped({"a.csv": "", "b.csv": ""}), ARCHIVE_MEMBERS=1),
    past("page", "<table><tr><td>내용", PAGE_BYTES=5),
    past("json_bytes", '[{"내용": "좋아요"}]', JSON_BYTES=5, PAGE_BYTES=5),
    past("json_containers", '[{"내용": "좋아요"}]', JSON_CONTAINERS=1),
    past("nesting", '[{"내용": [[1]]}]', NESTING=1),
    past("columns", "내용,별점\n", COLUMNS=1),
    past("rows", "내용\n좋아요\n", ROWS=1),
    past("row_length", "내용\n아주 아주 아주 아주 좋아요\n", ROW_CHARACTERS=9),
    Faulty(
        "posts.are_comments try_kind", "posts", table("주소,내용", *(f"{URL},{text}" for text in "가나다"))
    ),
    Faulty("other_sort.table", "products", table("제품명,post url", f"우산,{URL}")),
    Faulty(
        "other_sort.applicants", "posts", table("성함,연락처,주소", "김,010-0000-0000,blog.naver.com/madeup")
    ),
    Faulty("comments.which_post", "comments", table("댓글", "잘 봤어요")),
    Faulty("column.missing column.together", "posts", "가,나\n1,2\n"),
    Faulty("column.not_found column.counted", "posts", "가,나\n", options={"column": "제목=3"}),
    Faulty("column.no_field", "posts", "url\n", options={"column": "느낌=가"}),
    Faulty("column.not_found column.listed", "posts", "url\n", options={"column": "공감 수=하트"}),
    Faulty("column.ambiguous", "reviews", "본문,리뷰 내용\n가,나\n"),
    Faulty("column.prose", "reviews", "별점,메모\n5,향이 오래가서 아주 마음에 들어요\n"),
]
READ = [
    Faulty("json.incomplete", "products", '[{"name": "우산"}, 3]'),
    Faulty(
        "sheet.header_row column.not_read", "reviews", table("리뷰 목록", "별점,내용,비고", "5,좋아요,가")
    ),
    Faulty(
        "sheet.title_rows sheet.no_header column.number row.values_lost",
        "reviews",
        table("쿠팡 리뷰,,,,", "5,2025.01.02,판매자,좋아요,1.5"),
    ),
    Faulty("sheet.not_read", "products", workbook([["제품명"], ["우산"]], [["할 일"], ["주문하기"]])),
    Faulty(
        "value.not_date value.unclear_date value.not_count value.unclear_point "
        "value.too_long value.not_amount value.future",
        "posts",
        table(
            "주소,작성일,공감수,댓글수,사진수,일 방문자,수집일,이웃수",
            f"{URL},언젠가,많이,1.5,1.234,-1,2072-01-01,{'가' * 201}",
            f"{URL},01/02/2025,,,,,,",
        ),
    ),
    Faulty(
        "posts.no_address posts.blog_only posts.bad_number posts.comments_cut row.extra_cells row.open_quote "
        "product_in_name",
        "posts",
        table(
            "주소,글 번호,제목,댓글",
            ",,가,",
            "blog.naver.com/madeup,,가,",
            "blog.naver.com/madeup,2.2E+11,가,",
            f"{URL},,가,['잘린",
            f"{URL},,가,나,다",
            f"{URL},,가,",
            "tistory.com/1,,가,",
            "naver.me/abc,,가,",
            "어느 블로그,,가,",
            f'{URL},,"가,',
        ),
        name="우산.csv",
    ),
    Faulty(
        "row.empty_field value.not_flag",
        "comments",
        table("주소,댓글,답글 여부", f"{URL},,", f"{URL},가,글쎄"),
    ),
    Faulty("row.undecoded", "reviews", "text\n좋아요\n".encode("cp949"), options={"encoding": "utf-8"}),
    Faulty(
        "products.no_name products.bad_name products.bad_address products.contradiction row.total "
        "products.text_column products.large_column value.not_number",
        "products",
        table(
            "제품명,링크,메모,가격,어린이",
            *("우산,,가,900,1", "우산,,가,900,0", ",,가,900,1", "!!,,가,900,1", "양산,쿠팡,가,900,1"),
            *("장화,,가,900,글쎄", "합계,,,900,1"),
        ),
    ),
    Faulty(
        "reviews.remark reviews.blank reviews.rounded reviews.repeats value.not_rating",
        "reviews",
        table(
            "작성자,별점,내용,리뷰 번호",
            *("메모,,,", ",,,7", "김,5,가,1.2E+11", "김,5,가,", "김,5,가,", "이,최고,나,"),
        ),
    ),
    Faulty("column.guessed date_in_name", "posts", table("어디", URL), name="마감 2021-07-26.csv"),
    Faulty("reviews.list row.nested", "reviews", '[{"리뷰": ["가", "나"]}, {"리뷰": [{"별": 1}]}]'),
    Faulty("posts.no_product", "posts", table("주소", URL)),
    Faulty("reviews.rescaled", "reviews", table("별점,내용", "10,가", "8,나")),
    Faulty("reviews.are_listings reviews.no_product", "reviews", table("상품명,브랜드", ",가")),
    Faulty(
        "outcomes.totals_left_out outcomes.no_subject outcomes.no_figure outcomes.no_blog "
        "outcomes.bare_number outcomes.negative_votes outcomes.repeats outcomes.undated",
        "outcomes",
        table(
            "링크,클릭 수,투표",
            "합계,1,",
            ",1,",
            f"{URL},,",
            "김 씨,1,",
            "123,1,",
            f"{URL},1,-1",
            *[f"{URL},1,"] * 2,
        ),
    ),
    Faulty(
        "outcomes.unpaid outcomes.rounded_order outcomes.bad_order",
        "outcomes",
        table("주문 번호,주문 상태,매출", "1,입금 대기,100", "1.2E+15,,100", "가나,,100"),
    ),
    Faulty(
        "outcomes.period outcomes.no_order_column",
        "outcomes",
        table("기간 2025-03-01~2025-03-07", "쿠폰 코드,유입수", "ips00000_0,1"),
    ),
    Faulty(
        "outcomes.lines_only outcomes.no_orders",
        "outcomes",
        table("상품주문번호,쿠폰 코드,주문 상태", "1,ips00000_0,입금 대기", "2,,"),
    ),
    Faulty(
        "outcomes.no_address_under",
        "outcomes",
        table("콘텐츠 명 (url),인플루언서,조회", "첫 글,김,1", "둘째 글,이,2", f"{URL},,"),
    ),
    Faulty(
        "brands.too_many_tags brands.one_tag brands.undescribed brands.bad_name",
        "brands",
        table("브랜드,태그", f"가,{'긴' * 61}", "나,순한 보습 크림", "다,", ",보습"),
    ),
    Faulty("opinions.bad_user", "opinions", table("사용자,내용", ",좋아요")),
    Faulty(
        "lexicon.too_long lexicon.bare_word lexicon.not_polarity",
        "lexicon",
        table("단어,극성", f"{'긴' * 201},1", "좋다,", "싫다,글쎄"),
    ),
]
