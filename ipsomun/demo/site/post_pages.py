"""A made-up post as Naver's three editors mark it up, on the mobile and the desktop site."""

import json
from html import escape

from ipsomun.demo.site.server import NOTICE
from ipsomun.demo.site.writing import Block, PracticeBlog, PracticePost

STICKER = "https://storep-phinf.pstatic.net/made_up/original_1.png?type=p100_100"
PLAYER = "https://www.youtube.com/embed/made-up"

_MARKUP = {
    4: {
        "text": '<p class="se-text-paragraph"><span>{start}</span><b>{rest}</b></p>'
        '<p class="se-text-paragraph"><span>\u200b</span></p>',
        "photo": '<img class="se-image-resource" src="{image}?type=w80_blur" '
        'data-lazy-src="{image}?type=w800">',
        "outside_image": '<img class="se-image-resource" src="{value}">',
        "sticker": f'<div class="se-sticker"><img class="se-sticker-image" src="{STICKER}"></div>',
        "gif": '<video class="_gifmp4" poster="{image}?type=w80_blur"></video>',
        "video": '<div class="se-video"><div class="se-module-video"></div><script type="text/data" '
        """class="__se_module_data" data-module='{{"type":"v2_video"}}'></script></div>""",
        "map": '<div class="se-placesMap"><strong class="se-map-title">연습 공원</strong></div>',
        "link": '<div class="se-oglink"><a class="se-oglink-info" href="{value}">바로 가기</a></div>',
    },
    3: {
        "text": '<div class="se_component se_paragraph"><p class="se_textarea">{value}<br></p></div>',
        "photo": '<div class="se_component se_image"><img class="se_mediaImage" '
        'src="{image}?type=w80_blur" data-lazy-src="{image}?type=w800"></div>',
        "outside_image": '<div class="se_component se_image"><img class="se_mediaImage" src="{value}"></div>',
        "sticker": f'<div class="se_component se_sticker"><img src="{STICKER}"></div>',
        "gif": '<div class="se_component se_image"><video class="_gifmp4 se_mediaImage"></video></div>',
        "video": f'<div class="se_component se_video"><iframe src="{PLAYER}"></iframe></div>',
        "map": '<div class="se_component se_map">연습 공원</div>',
        "link": '<div class="se_component se_oglink"><a href="{value}">바로 가기</a></div>',
    },
    2: {
        "text": "<div><font>{start}</font>{rest}&nbsp;</div>",
        "photo": '<p><span class="_img" thumburl="{image}?type="></span></p>',
        "outside_image": '<p><img src="{value}"></p>',
        "sticker": f'<p><img src="{STICKER}"></p>',
        "gif": '<video class="_gifmp4" data-gif-url="{image}?type=w210"></video>',
        "video": f'<iframe src="{PLAYER}"></iframe>',
        "map": '<iframe src="https://mashup.map.naver.com/made-up"></iframe>',
        "link": '<p><a href="{value}"></a></p>',
    },
}
_DESKTOP_SE2_PHOTO = '<p><img class="_photoImage" data-lazy-src="" src="{image}?type=w966"></p>'


def page(title: str, body: str, head: str = "") -> str:
    return (
        f'<!DOCTYPE html><html lang="ko"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"{head}</head><body><header>{NOTICE}</header>{body}</body></html>"
    )


def post_page(blog: PracticeBlog, post: PracticePost, *, is_mobile: bool) -> str:
    metas = {
        "og:title": post.title,
        "og:description": " ".join(post.text.split())[:60],
        "og:url": post.url,
        "og:site_name": f"네이버 블로그 | {blog_name(blog)}",
        "naverblog:nickname": blog.nickname,
    }
    head = "".join(f'<meta property="{name}" content="{escape(value)}">' for name, value in metas.items())
    head += f"<script>var blogId = '{blog.blog_id}'; var blogNo = '{blog.blog_no}';</script>"
    article = _article(post, is_mobile)
    if not is_mobile:
        tags = "".join(f'<span class="ell">#{escape(tag)}</span>' for tag in post.tags)
        footer = f'<div class="wrap_tag">{tags}</div><em id="commentCount">{len(post.comments) or ""}</em>'
        return page(post.title, article + footer, head)
    tags = json.dumps(",".join(post.tags)).replace("<", "\\u003c")
    is_own = str(post.sponsorship == "self_paid").lower()
    head += f"<script>var gsTagName = {tags}; var isBuyWithMyOwnMoneyPost = '{is_own}' === 'true';</script>"
    properties = (
        f'<div id="_post_property" addDate="{int(post.posted_at.timestamp() * 1000)}" '
        f'commentCount="{len(post.comments)}" editorVersion="{post.editor}"></div>'
    )
    state = json.dumps(json.dumps({"subscriberCount": neighbours(blog)}))
    return page(post.title, f"{properties}{article}<script>var blogInfo = {state};</script>", head)


def neighbours(blog: PracticeBlog) -> int:
    return int(blog.daily_visitors * (1 + 2 * blog.care))


def blog_name(blog: PracticeBlog) -> str:
    return f"{blog.nickname}의 지어낸 블로그"


def _article(post: PracticePost, is_mobile: bool) -> str:
    at, title = post.posted_at, escape(post.title)
    shown = f"{at.year}. {at.month}. {at.day}. {at.hour}:{at.minute:02d}"
    body = "".join(_block(post, place, block, is_mobile) for place, block in enumerate(post.blocks))
    if post.editor == 2:
        if is_mobile:
            heading = f'<h3 class="tit_h3">{title}</h3><p class="se_date">{shown}</p>'
            return f'{heading}<div id="viewTypeSelector">{body}</div>'
        heading = f'<span class="itemSubjectBoldfont">{title}</span><p class="_postAddDate">{shown}</p>'
        return f'{heading}<div id="postViewArea">{body}</div>'
    date = f'<p class="{"blog_date" if is_mobile else "se_publishDate"}">{shown}</p>'
    if post.editor == 3:
        heading = f'<div class="se_component se_documentTitle"><h3 class="se_title">{title}</h3>{date}</div>'
        article = f'<div class="se_component_wrap">{heading}</div><div class="se_component_wrap">{body}</div>'
    else:
        heading = (
            f'<div class="se-component se-documentTitle"><p class="se-title-text">{title}</p>{date}</div>'
        )
        article = f'{heading}<div class="se-main-container">{body}</div>'
    return f'<div id="viewTypeSelector">{article}</div>' if is_mobile else article


def _block(post: PracticePost, place: int, block: Block, is_mobile: bool) -> str:
    kind = "photo" if block.kind == "banner" else block.kind
    is_old_desktop_photo = (post.editor, kind, is_mobile) == (2, "photo", False)
    markup = _DESKTOP_SE2_PHOTO if is_old_desktop_photo else _MARKUP[post.editor][kind]
    host = "mblogthumb-phinf.pstatic.net" if is_mobile else "postfiles.pstatic.net"
    markup = f'<div class="se-component">{markup}</div>' if post.editor == 4 else markup
    # Old file names are in EUC-KR.
    name = "%BB%E7%C1%F8" if post.editor == 2 else "image"
    return markup.format(
        value=escape(block.value),
        start=escape(block.value[:1]),
        rest=escape(block.value[1:]),
        image=f"https://{host}/{post.blog_id}/{post.log_no}/{place}/{name}.png",
    )
