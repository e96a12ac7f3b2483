"""The table's screen, in pygame. It redraws only what has changed: most of the time, the countdown's digits."""

import ctypes
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hardware.panel import on_a_pi
from plumbing import appliance
from plumbing.errors import MaestroError

if TYPE_CHECKING:
    from hardware.title_card import Card

Mode = Literal["auto", "window", "full", "off"]
Countdown = tuple[str, str, bool]
"""Its digits, its colour, and whether it is paused."""

_DIRECT_LIBRARIES = ("libgbm.so.1", "libEGL.so.1", "libGLESv2.so.2")
_DIRECT_PACKAGES = "libgbm1 libegl1 libgles2 libgl1-mesa-dri"


class ScreenError(MaestroError):
    """The message says why there is no picture."""


def connected(connectors: Path = Path("/sys/class/drm")) -> list[str]:
    """The sockets that have a display in them."""
    found = []
    for status in sorted(connectors.glob("*/status")):
        with suppress(OSError):
            found += [status.parent.name] if status.read_text().startswith("connected") else []
    return found


def wanted(mode: Mode) -> bool:
    if mode != "auto":
        return mode != "off"
    if appliance.is_service():
        return bool(connected())
    return _has_desktop() or (on_a_pi() and bool(connected()))


def _has_desktop() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _prepare_to_draw_directly() -> None:
    """On KMS/DRM, SDL draws through OpenGL. With the wrong kind, or none, it shows black and reports nothing."""
    try:
        for library in _DIRECT_LIBRARIES:
            ctypes.CDLL(library)
    except OSError as error:
        raise ScreenError(f"I can't use the screen. Install {_DIRECT_PACKAGES}.") from error
    os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "opengles2")


class Screen:
    """A window, or a whole display. All its calls must come from one thread."""

    def __init__(self, mode: Mode, size: tuple[int, int] = (960, 540)):
        os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_NO_SIGNAL_HANDLERS="1")
        # Left to choose, SDL would take the display from a desktop that is still starting.
        driver = os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland" if _has_desktop() else "kmsdrm")
        self.direct = driver.lower() == "kmsdrm"
        """Whether it has the display to itself, with no desktop."""
        if self.direct:
            _prepare_to_draw_directly()
        import pygame

        from hardware.title_card import TitleCard

        full = self.direct or mode == "full" or (mode == "auto" and (on_a_pi() or appliance.is_service()))
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "x11":
                # Through OpenGL, every update would send the whole screen, not just the digits.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            pygame.font.init()
            pygame.display.set_caption("Maestro")
            surface = pygame.display.set_mode((0, 0) if full else size, pygame.FULLSCREEN if full else pygame.RESIZABLE)
            pygame.mouse.set_visible(not full)
        except pygame.error as error:
            pygame.display.quit()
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
        try:
            pygame.display.update(self._title_card.surface.get_rect() if whole else self._title_card.clock_area)
        except pygame.error as error:
            raise ScreenError(f"I've lost the screen: {error}.") from error
        self._card, self._countdown = card, countdown

    def close(self) -> None:
        import pygame

        self.closed = True
        pygame.display.quit()
