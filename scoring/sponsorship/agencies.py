"""Review agencies, known by the address of their banners. A banner counts views, so it is never fetched."""

from urllib.parse import parse_qs, unquote, urlsplit

_DOMAINS = """
    revu.net weble.net dinnerqueen.net seoulouba.co.kr reviewplace.co.kr 4blog.net echoblog.net tble.kr
    pick-me.kr 08liter.com my-blog.co.kr 강남맛집.net reviewnote.cloud reviewnote.co.kr cometoplay.kr
    storyn.kr mrblog.net ringble.co.kr 99das.com assaview.co.kr supermembers.co.kr ringview.co.kr chvu.co.kr
    popomon.com dailyview.kr reviewjin.com modublog.co.kr kormedia.co.kr cherivu.co.kr tagby.io odiya.kr
    ddok.co.kr wenxiblog.com reviewer.cashnote.kr blogdexreview.space 가보자체험단.com 클립뷰.kr
"""
_AGENCIES = {domain.encode("idna").decode(): domain for domain in _DOMAINS.split()}
_FIREBASE = "firebasestorage.googleapis.com"
_FIREBASE_BUCKET = "/v0/b/reviewnote-e92d9.appspot.com/"
_NAVER_PROXY = "dthumb-phinf.pstatic.net"

# The AD column of the paper's crawler. Its other values, text_ad and suspect, prove nothing.
MARKED_AGENCIES = {"revu": "revu.net", "99das": "99das.com", "storyn": "storyn.kr"}
MARKED_BY_OCR = "img_ad"


def banner_agency(image_url: str) -> str | None:
    """The agency whose server holds this image. Pass no link card's thumbnail: a link is not a banner."""
    try:
        address = urlsplit(image_url.strip())
        if address.hostname == _NAVER_PROXY:
            address = urlsplit(parse_qs(address.query).get("src", [""])[0].strip('"'))
        host = unquote(address.hostname or "").rstrip(".").encode("idna").decode()
    except ValueError:
        return None
    if host == _FIREBASE:
        return "reviewnote.co.kr" if address.path.startswith(_FIREBASE_BUCKET) else None
    labels = host.split(".")
    parents = (".".join(labels[index:]) for index in range(len(labels)))
    return next((_AGENCIES[parent] for parent in parents if parent in _AGENCIES), None)
