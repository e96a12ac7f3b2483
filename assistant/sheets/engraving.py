"""One staff, drawn by Verovio. Verovio crashes in a process that has loaded Vosk, so the table uses the workshop."""

import base64
from xml.etree.ElementTree import Element, tostring

_OPTIONS = {
    "pageWidth": 1900,
    "breaks": "auto",
    "minLastJustification": 0,
    "adjustPageHeight": True,
    "header": "none",
    "footer": "none",
    "svgViewBox": True,
    "lyricSize": 4,
    "spacingLinear": 0.12,
    "spacingStaff": 4,
    **dict.fromkeys(("pageMarginTop", "pageMarginBottom", "pageMarginLeft", "pageMarginRight"), 10),
}


def engrave(score: Element) -> str:
    import verovio

    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit()
    toolkit.setOptions(_OPTIONS)
    toolkit.loadData(tostring(score, encoding="unicode"))
    return data_url("image/svg+xml", toolkit.renderToSVG(1).encode())


def data_url(kind: str, picture: bytes) -> str:
    """Shown only through <img>, so nothing in a score can run as part of a page."""
    return f"data:{kind};base64,{base64.b64encode(picture).decode()}"
