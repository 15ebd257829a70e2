"""Made-up reviews for turns of speech that are rare in the corpus and change who is praised for what."""

import random
import re

# Topic, whether it is praise, and four forms: before 지, in the present, in the past and before 까.
_PREDICATES = """
price + 저렴하 저렴해 저렴했 저렴할
price + 가격이_착하 가격이_착해 가격이_착했 가격이_착할
price - 비싸 비싸 비쌌 비쌀
price - 가격이_부담스럽 가격이_부담스러워 가격이_부담스러웠 가격이_부담스러울
delivery + 배송이_빠르 배송이_빨라 배송이_빨랐 배송이_빠를
delivery - 배송이_느리 배송이_느려 배송이_느렸 배송이_느릴
packaging + 포장이_꼼꼼하 포장이_꼼꼼해 포장이_꼼꼼했 포장이_꼼꼼할
packaging - 포장이_허술하 포장이_허술해 포장이_허술했 포장이_허술할
service + 친절하 친절해 친절했 친절할
service - 불친절하 불친절해 불친절했 불친절할
quality + 튼튼하 튼튼해 튼튼했 튼튼할
quality + 신선하 신선해 신선했 신선할
quality - 부실하 부실해 부실했 부실할
quality - 잘_망가지 잘_망가져 잘_망가졌 잘_망가질
quality + 마감이_깔끔하 마감이_깔끔해 마감이_깔끔했 마감이_깔끔할
effect + 효과가_좋 효과가_좋아 효과가_좋았 효과가_좋을
effect + 성능이_좋 성능이_좋아 성능이_좋았 성능이_좋을
effect + 때가_잘_빠지 때가_잘_빠져 때가_잘_빠졌 때가_잘_빠질
effect - 세척력이_약하 세척력이_약해 세척력이_약했 세척력이_약할
ease + 편하 편해 편했 편할
ease + 조립이_쉽 조립이_쉬워 조립이_쉬웠 조립이_쉬울
ease - 불편하 불편해 불편했 불편할
ease - 설치가_어렵 설치가_어려워 설치가_어려웠 설치가_어려울
ease - 세척이_번거롭 세척이_번거로워 세척이_번거로웠 세척이_번거로울
design + 예쁘 예뻐 예뻤 예쁠
design + 고급스럽 고급스러워 고급스러웠 고급스러울
design - 촌스럽 촌스러워 촌스러웠 촌스러울
size + 양이_많 양이_많아 양이_많았 양이_많을
size + 넉넉하 넉넉해 넉넉했 넉넉할
size - 양이_적 양이_적어 양이_적었 양이_적을
size - 사이즈가_작 사이즈가_작아 사이즈가_작았 사이즈가_작을
scent + 향이_좋 향이_좋아 향이_좋았 향이_좋을
scent + 향이_은은하 향이_은은해 향이_은은했 향이_은은할
scent - 향이_독하 향이_독해 향이_독했 향이_독할
scent - 냄새가_나 냄새가_나 냄새가_났 냄새가_날
taste + 맛있 맛있어 맛있었 맛있을
taste - 느끼하 느끼해 느끼했 느끼할
taste - 비리 비려 비렸 비릴
taste - 퍽퍽하 퍽퍽해 퍽퍽했 퍽퍽할
texture + 부드럽 부드러워 부드러웠 부드러울
texture + 산뜻하 산뜻해 산뜻했 산뜻할
texture + 흡수가_빠르 흡수가_빨라 흡수가_빨랐 흡수가_빠를
texture - 끈적이 끈적여 끈적였 끈적일
texture - 끈적거리 끈적거려 끈적거렸 끈적거릴
texture - 뻑뻑하 뻑뻑해 뻑뻑했 뻑뻑할
texture - 번들거리 번들거려 번들거렸 번들거릴
texture - 기름지 기름져 기름졌 기름질
irritation + 순하 순해 순했 순할
irritation - 따갑 따가워 따가웠 따가울
irritation - 가렵 가려워 가려웠 가려울
irritation - 트러블이_나 트러블이_나 트러블이_났 트러블이_날
irritation - 눈이_시리 눈이_시려 눈이_시렸 눈이_시릴
moisture + 촉촉하 촉촉해 촉촉했 촉촉할
moisture + 보습이_오래가 보습이_오래가 보습이_오래갔 보습이_오래갈
moisture - 건조하 건조해 건조했 건조할
moisture - 속이_당기 속이_당겨 속이_당겼 속이_당길
noise + 조용하 조용해 조용했 조용할
noise - 시끄럽 시끄러워 시끄러웠 시끄러울
noise - 소음이_크 소음이_커 소음이_컸 소음이_클
own + 배터리가_오래가 배터리가_오래가 배터리가_오래갔 배터리가_오래갈
own - 배터리가_빨리_닳 배터리가_빨리_닳아 배터리가_빨리_닳았 배터리가_빨리_닳을
own + 거품이_잘_나 거품이_잘_나 거품이_잘_났 거품이_잘_날
own - 화장이_밀리 화장이_밀려 화장이_밀렸 화장이_밀릴
own - 발열이_심하 발열이_심해 발열이_심했 발열이_심할
own - 백탁이_심하 백탁이_심해 백탁이_심했 백탁이_심할
own - 무겁 무거워 무거웠 무거울
own + 가볍 가벼워 가벼웠 가벼울
irritation - 자극이_있 자극이_있어 자극이_있었 자극이_있을
irritation + 자극이_없 자극이_없어 자극이_없었 자극이_없을
noise - 소음이_있 소음이_있어 소음이_있었 소음이_있을
noise + 소음이_없 소음이_없어 소음이_없었 소음이_없을
texture - 끈적임이_있 끈적임이_있어 끈적임이_있었 끈적임이_있을
texture + 끈적임이_없 끈적임이_없어 끈적임이_없었 끈적임이_없을
scent - 잡내가_있 잡내가_있어 잡내가_있었 잡내가_있을
scent + 잡내가_없 잡내가_없어 잡내가_없었 잡내가_없을
own - 백탁이_있 백탁이_있어 백탁이_있었 백탁이_있을
own + 백탁이_없 백탁이_없어 백탁이_없었 백탁이_없을
effect + 효과가_있 효과가_있어 효과가_있었 효과가_있을
effect - 효과가_없 효과가_없어 효과가_없었 효과가_없을
taste + 맛이_있 맛이_있어 맛이_있었 맛이_있을
taste - 맛이_없 맛이_없어 맛이_없었 맛이_없을
moisture + 수분감이_있 수분감이_있어 수분감이_있었 수분감이_있을
moisture - 수분감이_없 수분감이_없어 수분감이_없었 수분감이_없을
delivery - 배송이_늦 배송이_늦어 배송이_늦었 배송이_늦을
own - 배터리가_짧 배터리가_짧아 배터리가_짧았 배터리가_짧을
"""
_OTHERS = (
    *(
        "전에 쓰던 건",
        "예전에 쓰던 제품은",
        "다른 제품은",
        "타사 제품은",
        "다른 브랜드 거는",
        "기존에 쓰던 것은",
    ),
    *("지난번에 산 다른 회사 제품은", "원래 쓰던 게", "다른 건", "보통 이런 제품들은", "친구가 쓰는 건"),
)
_EARLIER = (
    "전에 쓰던",
    "지난번에 쓰던",
    "예전에 샀던",
    "다른",
    "타사",
    "기존",
    "원래 쓰던",
    "저번에 쓴 다른",
)
_THINGS = (
    "크림은",
    "선크림은",
    "청소기는",
    "세제는",
    "샴푸는",
    "의자는",
    "이어폰은",
    "토너는",
    "가습기는",
    "브랜드는",
)
_THIS = ("이건", "이거는", "이 제품은", "얘는", "요건")
# Each part is followed by what it says: the predicate's own polarity (=), the opposite (!) or nothing (0).
# Another predicate, written in capitals, keeps its own (2).
_FRAMES = (
    "{now}요.|=",
    "{stem}지 않아요.|!",
    "{negated}요.|!",
    "{negated}요|!",
    "{stem}진 않아요|!",
    "{past}어요|=",
    "{which}데|=|{NOW}요.|2",
    "{which}데|=|{PAST}어요|2",
    "{given}면 또 살게요.|0",
    "{given}면 다음에 후기 남길게요|0",
    "{given}면 말씀해 주세요.|0",
    "{other} {past}어요.|0",
    "{stem}지는 않네요.|!",
    "{stem}지도 않고|!|{NOW}요.|2",
    "{stem}고|=|{NOW}요.|2",
    "{stem}지만|=|{NOW}요.|2",
    "{stem}긴 한데|=|{NOW}요.|2",
    "{other} {past}는데|0|{this} {NOW}요.|2",
    "{other} {past}는데|0|{this} {stem}지 않아요.|!",
    "{other} {stem}던데|0|{this} 안 그래요.|!",
    "{other} {now}서 힘들었는데|0|{this} {NOW}요.|2",
    "{other} {past}어요.|0|{this} {NOW}요.|2",
    "{NOW}요.|2|{other} {past}거든요.|0",
    "{will}까 봐 걱정했는데|0|{NOW}요.|2",
    "{will} 줄 알았는데|0|{stem}지 않아요.|!",
    "{will} 줄 알았는데|0|{NOW}요.|2",
    "{past}다는 후기를 보고 샀는데|0|{NOW}요.|2",
    "{will}지는 아직 안 써 봐서 모르겠어요.|0",
    "만약 {past}으면 후기를 다시 남겼을 거예요.|0",
)
_WISHES = {
    "+": (
        "좀 더 {past}으면 좋겠어요.|!",
        "조금만 더 {past}으면 좋았을 텐데요.|!",
        "{past}다면 재구매했을 거예요.|!",
    ),
    "-": (
        "{stem}지만 않으면 좋겠어요.|=",
        "{stem}지 않았으면 좋았을 텐데요.|=",
        "{stem}지만 않았어도 별 다섯 개예요.|=",
    ),
}


_HOPES = ("{past}으면 좋겠어요.|0", "꾸준히 써서 {past}으면 합니다|0")
_FINAL_L, _FINAL_N = 8, 4


def made_up_reviews(count: int) -> list[list[tuple[str, str]]]:
    """Each review's parts, with their opinions as the label files spell them."""
    predicates = [each.split() for each in _PREDICATES.strip().splitlines()]
    chance, reviews = random.Random(0), []
    for _ in range(count):
        (topic, sign, *forms), (second, second_sign, _, now, past, _) = chance.sample(predicates, 2)
        other = chance.choice([chance.choice(_OTHERS), f"{chance.choice(_EARLIER)} {chance.choice(_THINGS)}"])
        words = _conjugated(*forms) | {"NOW": now, "PAST": past, "other": other, "this": chance.choice(_THIS)}
        frames = _FRAMES + _WISHES[sign] + (_HOPES if topic + sign == "effect+" else ())
        written = re.sub(
            "[이가]_", chance.choice([r"\g<0>", r"\g<0>", "_", "도_"]), chance.choice(frames).format(**words)
        )
        parts = written.replace("_", " ").split("|")
        said = {"=": topic + sign, "!": topic + "+-"[sign == "+"], "0": "", "2": second + second_sign}
        reviews.append([(part, said[code]) for part, code in zip(parts[::2], parts[1::2], strict=True)])
    return reviews


def _conjugated(stem: str, now: str, past: str, will: str) -> dict[str, str]:
    subject, gap, verb = now.rpartition("_")
    open_syllable = ord(will[-1]) - _FINAL_L
    return {"stem": stem, "now": now, "past": past, "will": will} | {
        "negated": f"{subject}{gap}안 {verb}",
        "given": will[:-1] + chr(open_syllable),
        "which": stem + "는" if stem[-1] in "있없" else will[:-1] + chr(open_syllable + _FINAL_N),
    }
