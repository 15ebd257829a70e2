"""Made-up banners and ordinary blog images, from a seed, to measure OCR on."""

import io
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps
from sklearn.datasets import load_sample_images

from scoring.text.fonts import korean_fonts

Colour = tuple[int, int, int]

_SUBJECTS = ("본 포스팅은", "이 글은", "해당 후기는", "이 리뷰는", "위 콘텐츠는", "")
_GIVERS = ("업체로부터", "해당 브랜드에서", "하늘상회로부터", "바람체험단을 통해", "광고주로부터")
_GIFTS = ("제품을", "소정의 원고료를", "식사권을", "제품과 원고료를", "상품을 무상으로", "서비스를")
_RECEIPTS = ("제공받아", "제공 받고", "지원받아", "협찬받아", "지급받아")
_ENDINGS = ("작성되었습니다.", "솔직하게 작성한 후기입니다.", "직접 써 보고 쓴 글입니다", "작성하였습니다")
# Most of these come close to a disclosure on purpose.
_ORDINARY = """
    오늘도 방문해 주셔서 감사합니다/공감과 댓글은 큰 힘이 됩니다
    블루투스 5.0 지원/전용 파우치 기본 제공
    영업시간 11:00 - 21:00/매주 월요일 휴무/주차 2시간 지원
    전 메뉴 포장 가능/밑반찬은 무료로 제공됩니다
    본 포스팅은 내돈내산 후기입니다
    이 글은 직접 구매하여/솔직하게 작성한 후기입니다
    협찬 아님/광고 아님
    본 포스팅은 업체로부터/어떠한 대가도 받지 않고 작성되었습니다
    제품을 제공받지 않은 순수한 후기입니다
    이 포스팅은 개인적인 의견으로 작성되었습니다
    본 포스팅의 사진과 글은/무단 도용을 금지합니다
    소상공인 재난지원금 신청 안내/최대 100만 원 지원
    회원 가입 시 할인 쿠폰을/제공받을 수 있습니다
    우산 체험단 모집/신청 기간 5월 1일까지
    리뷰를 작성하시면/적립금 500원을 지급해 드립니다
    배송은 택배 업체의 사정에 따라/늦어질 수 있습니다
    구성품: 본체, 충전 케이블, 설명서/무상 수리 1년
    아메리카노 4,000원/카페라테 4,500원/바닐라라테 5,000원
    여름맞이 특가 세일/전 품목 30% 할인
    오늘의 포스팅 시작합니다
    서로이웃 환영해요
    사용 전 설명서를 꼭 읽어 주세요/어린이의 손이 닿지 않는 곳에 보관
    국비 지원 과정 수강생 모집/교재 무료 제공
    예매 수수료 1,000원/취소는 전날까지
    자료 제공 기상청/내일은 전국에 비
    구매 고객께 소정의 사은품을 드립니다
    제조 업체에서 직접 배송합니다/제품 문의는 고객센터로
    맛있게 잘 먹었습니다
"""
ORDINARY_TEXTS = [line.strip().split("/") for line in _ORDINARY.strip().splitlines()]


class Painter:
    def __init__(self, seed: int, fonts: Sequence[Path] = ()) -> None:
        self._random = random.Random(seed)
        self._fonts = fonts or korean_fonts()
        self._photos = [Image.fromarray(photo) for photo in load_sample_images().images]
        self.styles: dict[str, Callable[[list[str]], bytes]] = {
            "plain": lambda lines: _saved(self._card(lines, self._grey(0, 120), (255, 255, 255))),
            "pale": lambda lines: _saved(self._card(lines, self._grey(215, 240), (255, 255, 255))),
            "light on dark": lambda lines: _saved(self._card(lines, (255, 255, 255), self._dark()), "JPEG"),
            "outlined": lambda lines: _saved(
                self._card(lines, (255, 255, 255), (255, 255, 255), self._dark())
            ),
            "transparent": self._transparent,
            "animated": self._animated,
            "very tall": self._very_tall,
            "on a photo": self._on_photo,
        }

    def banner(self, style: str) -> bytes:
        words = [self._random.choice(part) for part in (_SUBJECTS, _GIVERS, _GIFTS, _RECEIPTS, _ENDINGS)]
        cut = self._random.choice((2, 3, 4, 5))
        return self.styles[style]([" ".join(part).strip() for part in (words[:cut], words[cut:]) if part])

    def ordinary_image(self) -> bytes:
        """One in four is a photo, and the rest have Korean text in the styles of the banners."""
        if self._random.random() < 0.25:
            return self.photo()
        return self._random.choice(list(self.styles.values()))(self._random.choice(ORDINARY_TEXTS))

    def photo(self) -> bytes:
        return _saved(self._scene((773, self._random.choice((515, 580, 773, 1030)))), "JPEG")

    def _card(
        self, lines: list[str], ink: Colour, ground: Colour | None, outline: Colour | None = None
    ) -> Image.Image:
        size = self._random.randint(20 if outline else 12, 32)
        font = ImageFont.truetype(self._random.choice(self._fonts), size)
        card = Image.new(
            "RGBA", (round(max(map(font.getlength, lines))) + 2 * size, (len(lines) * 3 + 2) * size // 2)
        )
        card.paste((*ground, 255) if ground else (0, 0, 0, 0), (0, 0, *card.size))
        for row, line in enumerate(lines):
            centre = card.width / 2, size * (1.25 + 1.5 * row)
            ImageDraw.Draw(card).text(
                centre, line, ink, font, "mm", stroke_width=2 * bool(outline), stroke_fill=outline
            )
        return card

    def _transparent(self, lines: list[str]) -> bytes:
        return _saved(
            self._card(lines, self._random.choice(((0, 0, 0), (255, 255, 255), self._dark())), None)
        )

    def _animated(self, lines: list[str]) -> bytes:
        card = self._card(lines, self._dark(), (255, 255, 255))
        frames = [
            Image.new("RGB", card.size, self._grey(200 + 10 * step, 209 + 10 * step)) for step in range(5)
        ]
        frames.insert(self._random.randint(1, len(frames)), card.convert("RGB"))
        return _saved(frames[0], "GIF", save_all=True, append_images=frames[1:])

    def _very_tall(self, lines: list[str]) -> bytes:
        card = self._card(lines, self._grey(0, 150), (255, 255, 255))
        page = Image.new("RGB", (max(card.width, 700), 6_000), "white")
        for top in range(200, 5_400, 1_300):
            page.paste(self._scene((page.width, 700)), (0, top))
        page.paste(card, (0, self._random.choice((0, 2_300, page.height - card.height))))
        return _saved(page, "JPEG")

    def _on_photo(self, lines: list[str]) -> bytes:
        card = self._card(lines, (255, 255, 255), None)
        scene = self._scene((max(card.width, 700), 500))
        top = self._random.randint(0, scene.height - card.height)
        scene.paste((0, 0, 0), (0, top), Image.new("L", (scene.width, card.height), 150))
        scene.paste(card, (0, top), card)
        return _saved(scene, "JPEG")

    def _scene(self, size: tuple[int, int]) -> Image.Image:
        photo = self._random.choice(self._photos)
        left, top = self._random.randint(0, 150), self._random.randint(0, 100)
        return ImageOps.fit(photo.crop((left, top, left + 490, top + 327)), size)

    def _grey(self, darkest: int, lightest: int) -> Colour:
        level = self._random.randint(darkest, lightest)
        return level, level, level

    def _dark(self) -> Colour:
        return self._random.randint(0, 160), self._random.randint(0, 90), self._random.randint(0, 160)


def _saved(image: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" else image).save(file, kind, **options)
    return file.getvalue()
