"""The table's screen, in pygame. It redraws only what has changed: most of the time, the countdown's digits."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hardware.panel import on_a_pi
from plumbing.errors import MaestroError

if TYPE_CHECKING:
    from hardware.title_card import Card

Mode = Literal["auto", "window", "full", "off"]
Countdown = tuple[str, str, bool]
"""Its digits, its colour, and whether it is paused."""


class ScreenError(MaestroError): ...


def wanted(mode: Mode) -> bool:
    if mode != "auto":
        return mode != "off"
    plugged_in = any(path.read_text().startswith("connected") for path in Path("/sys/class/drm").glob("*/status"))
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) or (on_a_pi() and plugged_in)


class Screen:
    def __init__(self, mode: Mode, size: tuple[int, int] = (960, 540)):
        os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_NO_SIGNAL_HANDLERS="1")
        import pygame

        from hardware.title_card import TitleCard

        full = mode == "full" or (mode == "auto" and on_a_pi())
        try:
            pygame.display.init()
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("no display was found")
            if pygame.display.get_driver() == "x11":
                # Through OpenGL, every update would send the whole screen, not just the digits.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            pygame.font.init()
            pygame.display.set_caption("Maestro")
            surface = pygame.display.set_mode((0, 0) if full else size, pygame.FULLSCREEN if full else pygame.RESIZABLE)
            pygame.mouse.set_visible(not full)
        except pygame.error as error:
            raise ScreenError(f"I can't use the screen: {error}.") from error
        self.closed = False
        self._title_card = TitleCard(surface)
        self._card: Card | None = None
        self._countdown: Countdown | None = None

    def show(self, card: "Card", countdown: Countdown | None) -> None:
        import pygame

        from hardware.title_card import TitleCard

        for event in () if self.closed else pygame.event.get():
            if event.type == pygame.QUIT:  # the game goes on without its window
                self.close()
            elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWEXPOSED) and (surface := pygame.display.get_surface()):
                self._title_card, self._card = TitleCard(surface), None
        if self.closed or (card, countdown) == (self._card, self._countdown):
            return
        whole = card != self._card
        if whole:
            self._title_card.draw(card)
        if countdown:
            self._title_card.draw_clock(*countdown)
        pygame.display.update(self._title_card.surface.get_rect() if whole else self._title_card.clock_area)
        self._card, self._countdown = card, countdown

    def close(self) -> None:
        import pygame

        self.closed = True
        pygame.display.quit()
