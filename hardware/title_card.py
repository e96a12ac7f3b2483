"""Draws the table's screen as a film noir title card, at any size. Lengths are shares of the screen's height."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pygame

_INK, _DIM, _GOLD, _NIGHT = "#ece6d6", "#a39d8e", "#d9b45b", "#0a0a0c"
_CLOCKS = {"green": "#9fd69a", "amber": "#f0b23c", "red": "#ff5d4f"}
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_SMALLEST = 11


@dataclass(frozen=True)
class Card:
    heading: str
    details: tuple[str, ...] = ()
    standings: tuple[tuple[str, ...], ...] = ()
    """A header row, then the rest. The last column is a remark."""
    spotlight: tuple[str, ...] = ()
    heard: str = ""
    said: str = ""
    hints: str = ""
    listening: bool = False
    timed: bool = False
    """Leaves room for the countdown, which is drawn apart, as it changes each second."""
    qr: tuple[bytes, ...] = ()
    joining: str = ""


class TitleCard:
    def __init__(self, surface: pygame.Surface):
        self.surface = surface
        self._width, self._height = surface.get_size()
        self._backdrop = _backdrop(self._width, self._height)
        self.clock_area = self._box(0.04, 0.335, 0.50, 0.40)

    def draw(self, card: Card) -> None:
        self.surface.blit(self._backdrop)
        self._text(card.heading.upper(), self._box(0.04, 0.035, 0.92, 0.105), 0.085, _INK, bold=True, centred=True)
        self.surface.fill(_GOLD, self._box(0.04, 0.15, 0.92, 0).move_to(height=1))
        self._text("\n".join(card.details), self._box(0.04, 0.165, 0.92, 0.16), 0.056, _INK, centred=True)
        spotlight = "" if card.timed else "\n".join(card.spotlight) or card.said
        box = self._box(0.04, 0.345, 0.50, 0.385) if card.standings else self._box(0.04, 0.2, 0.92, 0.4)
        self._text(spotlight, box, 0.06, _GOLD, centred=True)
        self._standings(card.standings, self._box(0.565, 0.345, 0.395, 0.39))
        right = self._qr(card)
        if card.heard:
            self._text(f"“{card.heard}”", self._box(0.04, 0.755, right - 0.04, 0.06), 0.042, _DIM)
        if card.said != spotlight:
            self._text(card.said, self._box(0.04, 0.815, right - 0.04, 0.075), 0.042, _INK)
        self._text(
            card.hints, self._box(0.04, 0.895, right - 0.04, 0.06), 0.04, _CLOCKS["green"] if card.listening else _GOLD
        )

    def draw_clock(self, digits: str, colour: str, paused: bool) -> None:
        area = self.clock_area
        self.surface.blit(self._backdrop, area, area)
        size = min(area.height, int(area.width / (0.66 * max(4, len(digits)))))
        image = _font(size, bold=True).render(digits, True, _DIM if paused else _CLOCKS[colour])
        ink = image.get_bounding_rect()
        self.surface.blit(image, ink.move_to(center=area.center), ink)
        if paused:
            self._text(
                "PAUSED",
                area.move_to(top=area.bottom - area.height // 6, height=area.height // 6),
                0.045,
                _GOLD,
                centred=True,
            )

    def _standings(self, rows: tuple[tuple[str, ...], ...], box: pygame.Rect) -> None:
        if not rows:
            return
        pitch = min(box.height // len(rows), self._height // 11)
        numbers = len(rows[0]) - 2
        names = box.width * (1 - 0.2 * numbers)
        for place, (name, *figures, remark) in enumerate(rows):
            line = pygame.Rect(box.left, box.top + place * pitch, names, pitch)
            size, colour = (0.052, _GOLD if remark else _INK) if place else (0.024, _DIM)
            used = self._text(name if place else "", line, size, colour, bold=True) + self._height // 60
            self._text(remark, line.move_to(left=line.left + used, width=max(0, line.width - used)), 0.03, _GOLD)
            for column, figure in enumerate(figures):
                cell = line.move_to(left=line.right + column * box.width // 5, width=box.width // 5)
                self._text(figure if place or self._width > 700 else figure[:3], cell, size, colour, centred=True)

    def _qr(self, card: Card) -> float:
        """Returns how far across the rest of the foot may reach."""
        if not card.qr:
            return 0.96
        dot = max(2, int(self._height * (0.21 if card.standings else 0.3) / (len(card.qr) + 4)))
        side = dot * (len(card.qr) + 4)
        square = pygame.Rect(0, 0, side, side).move_to(bottomright=(0.96 * self._width, 0.955 * self._height))
        self.surface.fill(_INK, square)
        for y, dots in enumerate(card.qr, start=2):
            for x, dark in enumerate(dots, start=2):
                if dark:
                    self.surface.fill(_NIGHT, (square.left + x * dot, square.top + y * dot, dot, dot))
        left = square.left / self._width - 0.01
        if self._width < 700:
            return left
        self._text(card.joining, self._box(left - 0.17, 0.86, 0.17, 0.095), 0.028, _DIM, centred=True)
        return left - 0.18

    def _box(self, left: float, top: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect(left * self._width, top * self._height, width * self._width, height * self._height)

    def _text(
        self, text: str, box: pygame.Rect, size: float, colour: str, bold: bool = False, centred: bool = False
    ) -> int:
        """Wraps, then shrinks, then cuts it to fit. Returns the width that it took."""
        if not text or box.width < _SMALLEST:
            return 0
        text = "".join(c if c.isprintable() or c in "\n\N{NO-BREAK SPACE}" else " " for c in text[:400])
        pixels = max(_SMALLEST, int(size * self._height))
        while True:
            font = _font(pixels, bold)
            font.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
            image = font.render(text, True, colour, wraplength=box.width)
            split_word = max(font.size(word)[0] for word in text.split() or [""]) > box.width
            if (image.height <= box.height and not split_word) or pixels <= _SMALLEST:
                break
            pixels = max(_SMALLEST, int(pixels * 0.88))
        lines = max(1, min(image.height, box.height) // font.get_linesize())
        shown = image.get_rect(
            height=min(image.height, lines * font.get_linesize() + 2) if image.height > box.height else image.height
        )
        self.surface.blit(
            image, shown.move_to(center=box.center) if centred else shown.move_to(midleft=box.midleft), shown
        )
        return image.get_bounding_rect().right


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> pygame.Font:
    path = _FONTS / f"DejaVuSerif{'-Bold' * bold}.ttf"
    return pygame.Font(path, pixels) if path.exists() else pygame.Font(None, int(pixels * 1.4))


def _backdrop(width: int, height: int) -> pygame.Surface:
    """A street lamp's light, through blinds."""
    glow = pygame.Surface((96, 54))
    for x in range(96):
        for y in range(54):
            lamp = max(0.0, 1 - ((x - 30) / 62) ** 2 - ((y - 20) / 40) ** 2)
            level = int(9 + lamp * (12 + 12 * ((y - x * 0.25) % 7 < 4)))
            glow.set_at((x, y), (level + level // 8, level, level))
    backdrop = pygame.transform.gaussian_blur(pygame.transform.smoothscale(glow, (384, 216)), 3)
    backdrop = pygame.transform.smoothscale(backdrop, (width, height))
    for inset, thickness in ((0.012, 2), (0.022, 1)):
        frame = backdrop.get_rect().inflate(-2 * inset * height, -2 * inset * height)
        pygame.draw.rect(backdrop, _GOLD, frame, max(1, thickness * height // 540))
    return backdrop
