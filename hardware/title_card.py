"""Draws the table's screen at any size. Places are shares of its width and height; type is a share of its height."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pygame

from hardware.lettering import BOLD, PLAIN, SMALLEST, Anchor, font, letter, lettered

_CLOCKS = {"green": "#9fd69a", "amber": "#f0b23c", "red": "#ff5d4f"}
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_NARROW = 700
"""Pixels across, below which the small print is left out."""


@dataclass(frozen=True)
class Style:
    """Light text on a dark table, and ink on paper."""

    night: str = "#0a0a0c"
    text: str = "#ece6d6"
    dim: str = "#a39d8e"
    accent: str = "#d9b45b"
    paper: str = "#f6f0e0"
    ink: str = "#1c1a17"
    pen: str = "#a8221a"
    heading: Path = BOLD
    words: Path = PLAIN
    capitals: bool = True
    blinds: bool = True


@dataclass(frozen=True)
class Slip:
    """A piece of paper, face up: a title, a figure or some playing cards, and a few lines."""

    title: str
    figure: str
    lines: tuple[str, ...] = ()
    lit: bool = False
    cards: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    """All that is on the screen but the countdown."""

    heading: str
    details: tuple[str, ...] = ()
    standings: tuple[tuple[str, ...], ...] = ()
    """A header row, then the rest. A last column with no header is a remark."""
    spotlight: tuple[str, ...] = ()
    heard: str = ""
    said: str = ""
    hints: str = ""
    listening: bool = False
    timed: bool = False
    """Leaves room for the countdown, which is drawn apart, as it changes each second."""
    qr: tuple[bytes, ...] = ()
    joining: str = ""
    wifi_qr: tuple[bytes, ...] = ()
    wifi: str = ""
    slips: tuple[Slip, ...] = ()
    story: tuple[tuple[str, str], ...] = ()
    """Labels and words. The last are kept, if not all fit."""
    style: Style = Style()


class TitleCard:
    """Paints cards on one surface."""

    def __init__(self, surface: pygame.Surface):
        self.surface = surface
        self._width, self._height = surface.get_size()
        self._style = Style()
        self.clock_area = self._box(0.04, 0.36, 0.55, 0.42)

    def draw(self, card: Card) -> None:
        style = self._style = card.style
        self.surface.blit(_backdrop(self._width, self._height, style))
        self._title(card.heading, self._box(0.04, 0.03, 0.92, 0.115), 0.085, style.text, "center")
        for top in (0.146, 0.155):
            self.surface.fill(style.accent, self._box(0.04, top, 0.92, 0).move_to(height=1 + self._height // 700))
        spotlight = "\n".join(card.spotlight) or card.said
        if card.standings:
            self._in_play(card, spotlight)
            right = self._invitations(card, self._box(0.5, 0.8, 0.46, 0.175))
        else:
            self._text(spotlight, self._box(0.06, 0.18, 0.88, 0.24), 0.07, style.accent, "center")
            self._invitations(card, self._box(0.04, 0.44, 0.92, 0.34), centred=True)
            right = 0.96
        self._foot(card, right, card.said if card.timed or card.slips or card.said != spotlight else "")

    def draw_clock(self, digits: str, colour: str, paused: bool) -> None:
        area = self.clock_area
        self.surface.blit(_backdrop(self._width, self._height, self._style), area, area)
        size = min(area.height, int(area.width / (0.68 * max(4, len(digits)))))
        face = font(BOLD, size)
        face.align = pygame.FONT_LEFT
        image = face.render(digits, True, self._style.dim if paused else _CLOCKS[colour])
        ink = image.get_bounding_rect()
        self.surface.blit(image, ink.move_to(center=area.center), ink)
        if paused:
            strip = area.move_to(top=area.bottom - area.height // 6, height=area.height // 6)
            self._title("Paused", strip, 0.045, self._style.accent, "center")

    def _in_play(self, card: Card, spotlight: str) -> None:
        style, (first, *rest) = self._style, card.details or ("",)
        self._text(first, self._box(0.04, 0.175, 0.55, 0.125), 0.056, style.text, "center")
        self._text("\n".join(rest), self._box(0.04, 0.3, 0.55, 0.058), 0.034, style.dim, "center")
        if card.slips and not card.timed:
            self._slips(card.slips, self._box(0.04, 0.37, 0.55, 0.41))
        elif not card.timed:
            self._text(spotlight, self.clock_area, 0.06, style.accent, "center")
        side = self._box(0.62, 0.17, 0.34, 0.61)
        pitch = int(min(side.height * (0.55 if card.story else 1) / len(card.standings), self._height * 0.08))
        self._standings(card.standings, side.move_to(height=max(pitch, SMALLEST + 3)))
        used = max(pitch, SMALLEST + 3) * len(card.standings) + self._height // 60
        self._story(card.story, side.move_to(top=side.top + used, height=side.height - used))

    def _standings(self, rows: tuple[tuple[str, ...], ...], line: pygame.Rect) -> None:
        style, remarked = self._style, not rows[0][-1]
        cell_width = line.width // 5
        for place, (name, *rest) in enumerate(rows):
            figures, remark = (rest[:-1], rest[-1]) if remarked else (rest, "")
            names = line.move_to(top=line.top + place * line.height, width=line.width - cell_width * len(figures))
            colour = style.accent if remark else style.text
            taken = self._title(name if place else "", names, 0.046, colour, "midleft")
            after = taken.right + self._height // 80
            self._text(remark, names.move_to(left=after, width=names.right - after), 0.028, style.accent, face=PLAIN)
            for column, figure in enumerate(figures):
                cell = names.move_to(left=names.right + column * cell_width, width=cell_width)
                if place:
                    self._text(figure, cell, 0.046, colour, "center", BOLD)
                else:
                    self._text(figure if self._width > _NARROW else figure[:3], cell, 0.022, style.dim, "center", PLAIN)

    def _slips(self, slips: tuple[Slip, ...], box: pygame.Rect) -> None:
        style, gap = self._style, self._height // 60
        rows = 1 if len(slips) <= 4 else 2
        columns = math.ceil(len(slips) / rows)
        width, height = (box.width + gap) // max(2, columns), (box.height + gap) // rows
        for at, slip in enumerate(slips):
            left = box.centerx - (columns * width - gap) // 2 + at % columns * width
            paper = pygame.Rect(left, box.top + at // columns * height, width - gap, height - gap)
            if slip.lit:
                self.surface.fill(style.accent, paper.inflate(gap, gap))
            self.surface.fill(style.paper, paper)
            inner, colour = paper.inflate(-gap, -gap), style.pen if slip.lit else style.ink
            title, figure, lines = _stacked(inner, (0.18, 0.38, 0.44))
            self._title(slip.title, title, 0.046, colour, "center")
            self._text(slip.figure, figure, 0.12, colour, "center", BOLD)
            self._playing_cards(slip.cards, figure.inflate(0, -gap // 2))
            self._text("\n".join(slip.lines), lines, 0.028, style.ink, "center")

    def _playing_cards(self, cards: tuple[str, ...], box: pygame.Rect) -> None:
        width = min(int(box.height * 0.75), box.width // max(1, len(cards)))
        for at, (rank, suit) in enumerate(map(tuple, cards)):
            card = box.move_to(left=box.centerx - width * len(cards) // 2 + at * width, width=width - 2)
            pygame.draw.rect(self.surface, "white", card, border_radius=width // 9)
            pygame.draw.rect(self.surface, self._style.ink, card, 1, border_radius=width // 9)
            face = f"{rank.replace('T', '10')}\n{_SUITS.get(suit, '')}"
            self._text(face, card, 0.06, self._style.pen if suit in "HD" else self._style.ink, "center", BOLD)

    def _story(self, story: tuple[tuple[str, str], ...], box: pygame.Rect) -> None:
        style, margin = self._style, self._height // 70
        inner = box.inflate(-2 * margin, -2 * margin)
        shown: list[pygame.Surface] = []
        for label, words in reversed(story if inner.height > 2 * SMALLEST else ()):
            above = lettered(label, (inner.width, inner.height // 3), PLAIN, int(0.02 * self._height), style.pen)
            room = inner.width, inner.height - above.height
            entry = [above, lettered(words, room, style.words, int(0.032 * self._height), style.ink)]
            if shown and sum(image.height for image in (*entry, *shown)) + margin * len(shown) // 4 > inner.height:
                break
            shown = [*entry, *shown]
        if shown:
            self.surface.fill(style.paper, box)
        top = inner.top
        for at, image in enumerate(shown):
            top = self.surface.blit(image, (inner.left, top)).bottom + (margin // 2 if at % 2 else 0)

    def _invitations(self, card: Card, box: pygame.Rect, centred: bool = False) -> float:
        """From right to left, each code with its words before it. Returns how far across the foot may still reach."""
        codes = [(qr, words) for qr, words in ((card.qr, card.joining), (card.wifi_qr, card.wifi)) if qr]
        worded = centred or self._width > _NARROW
        words_width = int(self._width * (0.24 if centred else 0.155)) if worded else 0
        right = box.centerx + len(codes) * (box.height + words_width) // 2 if centred else box.right
        for qr, words in codes:
            square = self._qr(qr, box.move_to(width=box.height).move_to(right=right))
            beside = box.move_to(width=words_width - self._height // 60).move_to(left=square.left - words_width)
            self._text(words, beside, 0.04 if centred else 0.026, self._style.text, "center", PLAIN)
            right = square.left - words_width - self._height // 60
        return right / self._width

    def _qr(self, qr: tuple[bytes, ...], room: pygame.Rect) -> pygame.Rect:
        dot = max(2, room.height // (len(qr) + 4))
        square = pygame.Rect(0, 0, dot * (len(qr) + 4), dot * (len(qr) + 4)).move_to(bottomright=room.bottomright)
        self.surface.fill(self._style.paper, square)
        for y, dots in enumerate(qr, start=2):
            for x, dark in enumerate(dots, start=2):
                if dark:
                    self.surface.fill("black", (square.left + x * dot, square.top + y * dot, dot, dot))
        return square

    def _foot(self, card: Card, right: float, said: str) -> None:
        style, width = self._style, right - 0.04
        self._text(card.heard and f"“{card.heard}”", self._box(0.04, 0.795, width, 0.045), 0.032, style.dim, face=PLAIN)
        self._text(said, self._box(0.04, 0.84, width, 0.09), 0.04, style.text)
        colour = _CLOCKS["green"] if card.listening else style.accent
        self._text(card.hints, self._box(0.04, 0.93, width, 0.048), 0.032, colour, face=PLAIN)

    def _box(self, left: float, top: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect(left * self._width, top * self._height, width * self._width, height * self._height)

    def _title(self, text: str, box: pygame.Rect, size: float, colour: str, anchor: Anchor) -> pygame.Rect:
        return self._text(
            text.upper() if self._style.capitals else text, box, size, colour, anchor, self._style.heading
        )

    def _text(
        self,
        text: str,
        box: pygame.Rect,
        size: float,
        colour: str,
        anchor: Anchor = "midleft",
        face: Path | None = None,
    ) -> pygame.Rect:
        return letter(self.surface, text, box, face or self._style.words, int(size * self._height), colour, anchor)


def _stacked(box: pygame.Rect, shares: tuple[float, ...]) -> list[pygame.Rect]:
    tops = (box.top + box.height * sum(shares[:at]) for at in range(len(shares)))
    return [pygame.Rect(box.left, top, box.width, box.height * share) for top, share in zip(tops, shares, strict=True)]


@lru_cache(maxsize=1)
def _backdrop(width: int, height: int, style: Style) -> pygame.Surface:
    """A lamp's light on the table, perhaps through blinds."""
    glow, night = pygame.Surface((96, 54)), pygame.Color(style.night)
    for x in range(96):
        for y in range(54):
            lamp = max(0.0, 1 - ((x - 30) / 62) ** 2 - ((y - 20) / 40) ** 2)
            shaded = style.blinds and (y - x * 0.25) % 7 >= 4
            glow.set_at((x, y), night.lerp("#fff2c9", lamp * (0.04 if shaded else 0.09)))
    soft = pygame.transform.gaussian_blur(pygame.transform.smoothscale(glow, (384, 216)), 3)
    return pygame.transform.smoothscale(soft, (width, height))
