"""The released manual's commands still run on the released sample, and print the columns that they did.

Each line of released_commands.txt is a command, and after `=>` the columns that the release printed.
"""

import lzma
import shlex
import shutil
from pathlib import Path

import pytest

from ipsomun.demo.site.practice import practice_site

SCRIPT = Path(__file__).with_name("released_commands.txt").read_text("utf-8").splitlines()
FILES = {
    "brand.html": '<meta name="description" content="건조한 피부에 보습과 탄력을 주는 화장품 브랜드입니다.">',
    "a.csv": "작성일,별점,고객 의견\n2025-03-01,5,가볍고 튼튼해요\n2025-03-02,1,금방 부러졌어요\n",
    "b.csv": "5,2025-04-01,접기 편해요\n2,2025-04-02,물이 새요\n",
    "opinions.csv": "user,text,brand\nreader1,달빛결 토너가 촉촉해서 좋아요,달빛결\n",
    "brands.csv": "brand,tags\n달빛결,보습;탄력\n",
    "lexicon.csv": "word,polarity\n촉촉,positive\n",
    "outcomes.csv": "블로그,유입수\nblog.naver.com/madeup_028,12\n",
    "labelled.csv": "text,label\n"
    + "".join(
        f"{thing} 어디서 살 수 있나요?,real\n{thing} 글 잘 보고 갑니다,fake\n"
        for thing in ("우산", "세제", "마우스", "선크림", "가방", "시계")
    ),
    "신청자.csv": "블로그 주소,희망 원고료\n" + "".join(f"blog.naver.com/blog{n},3만원\n" for n in range(5)),
    "채널.csv": "쿠폰 코드,결제수,결제금액\nSPRING,2,50000\n",
}


@pytest.fixture
def folder(tmp_path, corpus, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    Path("backup.sqlite").write_bytes(
        lzma.decompress((corpus.parent / "released/0003.sqlite.xz").read_bytes())
    )
    shutil.copy(corpus / "pages/naver_blog/mobile/se2-legacy.html", "saved-post.html")
    shutil.copy(corpus / "pages/oliveyoung/reviews_2024.json", "reply.json")
    shutil.copy(corpus / "banners/cell1_out001.png", "banner.png")


@pytest.fixture
def addresses(monkeypatch):
    with practice_site(bloggers=12) as site:
        for name, value in site.environment.items():
            monkeypatch.setenv(name, value)
        for number in range(5):
            site.add_blogger(f"blog{number}", posts=2, product="캡슐 세제").daily_visitors = 500
        post = next(post for post in site.posts if post.blog_id == "blog0")
        yield {"shop_url": site.stock.listings[0].url, "post_url": f"blog.naver.com/blog0/{post.log_no}"}


@pytest.mark.corpus
def test_the_released_manual_still_works(folder, addresses, cli):
    for line in SCRIPT:
        command, _, columns = line.partition(" => ")
        ran = cli(*shlex.split(command.format(**addresses)), *(["--format", "jsonl"] if columns else []))
        assert ran.code == 0, (command, ran.err)
        if columns:
            assert set(columns.split()) <= set(ran.rows[0]), command
