"""Parting a post from the OCR output that the paper's crawler glued to its end.

That crawler appended Tesseract's output for several images, with no marker. The output for one image is its
lines, each ended by a newline, and then a form feed. So only the start of the first image's text is in doubt:
its first line runs on from the post's last words.
"""

import re

_LONGEST_LINE = 70
# Tesseract's Korean model writes none of these, so the post reaches at least to the last one.
_NEVER_OCR = re.compile("(?s:.*)[A-Za-z\u200b\ufeff\xa0\u2600-\u27bf\U0001f000-\U0001faff]")
_POST_ENDING = re.compile(r"(?s:.*)(?:[가-힣] ?[.!?~]+|\^\^|:\)|[ㅋㅎㅠㅜ]{2}|니다|[어아세해네에예]요)(?=.)")
_BANNER_WORD = re.compile("제공|지원|작성|업체|부터|리뷰|후기|포스팅")
_BANNER_OPENING = re.compile(r"(?s:.*)(?=(?:[본이위븐]|해당) ?(?:포스[팅트]|리뷰|글|후기|게시|[콘컨]텐츠))")


def split_appended_ocr(text: str) -> tuple[str, str]:
    """The post and what was appended to it, which together are `text`."""
    head, form_feed, rest = text.partition("\f")
    if not form_feed:
        return text, ""
    cut = _first_image_start(head, rest) if head.endswith("\n") else len(head)
    return text[:cut], text[cut:]


def _first_image_start(head: str, rest: str) -> int:
    # The crawler often read one image twice, and the second reading shows exactly where the first begins.
    if repeats := [len(page) for page in rest.split("\f") if page.strip() and head.endswith(page)]:
        return len(head) - max(repeats)
    certain = _NEVER_OCR.match(head)
    floor = certain.end() if certain else 0
    line_end = len(head) - 1
    while (previous := head.rfind("\n", floor, line_end)) >= 0 and line_end - previous <= _LONGEST_LINE:
        line_end = previous
    if head[line_end - 1 :] == " \n":  # An image with no text.
        return line_end - 1
    start = max(floor, line_end - _LONGEST_LINE)
    is_after_blank_line = start == floor and head[floor - 1 : floor] == "\u200b"
    # A banner's line ends like a sentence of the post, so the cut must fall before its words.
    banner = _BANNER_WORD.search(head, start, line_end)
    if banner and is_after_blank_line:
        return floor
    for boundary in (_BANNER_OPENING, _POST_ENDING):
        if found := boundary.match(head, start, banner.end() if banner else line_end):
            return found.end()
    return (
        floor
        if is_after_blank_line
        else max(start, head.rfind(" ", start, banner.start() if banner else line_end))
    )
