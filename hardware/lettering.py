"""Words on the table's screen, made to fit their box."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal

import pygame

PLAIN = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
BOLD = PLAIN.with_name("DejaVuSans-Bold.ttf")
SMALLEST = 11

_LONGEST = 400
_BEYOND_LATIN = re.compile("[^\0-\u017f\u2010-\u2027]")

Anchor = Literal["center", "midleft", "topleft", "midright"]


def letter(
    surface: pygame.Surface, text: str, box: pygame.Rect, face: Path, pixels: int, colour: str, anchor: Anchor
) -> pygame.Rect:
    """Wraps, then shrinks, then cuts it to fit. Returns the room that it took."""
    image = lettered(text, box.size, face, pixels, colour, centred=anchor == "center")
    place = image.get_rect(**{anchor: getattr(box, anchor)})
    surface.blit(image, place)
    return place


def lettered(
    text: str, room: tuple[int, int], face: Path, pixels: int, colour: str, centred: bool = False
) -> pygame.Surface:
    width, height = room
    text = "".join(c if c.isprintable() or c in "\n\N{NO-BREAK SPACE}" else " " for c in text[:_LONGEST])
    if not text.strip() or width < SMALLEST:
        return pygame.Surface((0, 0))
    face, pixels = PLAIN if _BEYOND_LATIN.search(text) else face, max(SMALLEST, pixels)
    while True:
        face_at_size = font(face, pixels)
        face_at_size.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
        one_line = "\n" not in text and face_at_size.size(text)[0] <= width
        image = face_at_size.render(text, True, colour, wraplength=0 if one_line else width)
        splits_a_word = max(face_at_size.size(word)[0] for word in text.split()) > width
        if (image.height <= height and not splits_a_word) or pixels <= SMALLEST:
            break
        pixels = max(SMALLEST, int(pixels * 0.88))
    if image.height <= height:
        return image
    lines = max(1, height // face_at_size.get_linesize())
    return image.subsurface(image.get_rect(height=min(image.height, lines * face_at_size.get_linesize())))


@lru_cache(maxsize=96)
def font(face: Path, pixels: int) -> pygame.Font:
    found = next((path for path in (face, PLAIN) if path.exists()), None)
    return pygame.Font(found, pixels) if found else pygame.Font(None, int(pixels * 1.4))
