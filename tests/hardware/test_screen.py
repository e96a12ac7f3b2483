"""The real screen on SDL's dummy driver. Set SCREENSHOTS to a folder to keep a picture of each state."""

import os
from types import SimpleNamespace

import pygame
import pytest

from assistant.views.screen import TableScreen
from hardware.screen import Screen
from tests.rig.macguffin import play_to
from tests.rig.muse import SUPPORTED, at_table


@pytest.fixture(params=[(480, 320), (1920, 1080)], ids=str)
def look(request, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screen = Screen("window", request.param)
    table_screen = TableScreen(screen)

    def look(game, name=None):
        game.app.dialogue.phones = SimpleNamespace(address="192.0.2.7:8420", code="KWRTAC")
        table_screen.refresh(game.app.snapshot)
        if name and (folder := os.environ.get("SCREENSHOTS")):
            pygame.image.save(pygame.display.get_surface(), f"{folder}/screen-{request.param[0]}-{name}.png")
        return pygame.display.get_surface().copy()

    yield look
    screen.close()


def extent(picture, colour):
    mask = pygame.mask.from_threshold(picture, colour, (2, 2, 2, 255))
    (first, *rest) = mask.get_bounding_rects()
    return first.unionall(rest)


def test_the_countdown_is_large_changes_colour_and_is_all_that_is_redrawn(sit, look):
    game = sit()
    game.say("we start in Chicago; Vera directs; start scene")
    game.app.pass_time(1)
    before = look(game, "telling")
    assert extent(before, "#9fd69a").height > before.height / 5
    game.app.pass_time(1)
    changed = pygame.mask.from_threshold(look(game), "black", (1, 1, 1, 255), before)
    changed.invert()
    assert 0 < changed.count() < before.width * before.height / 20
    game.app.pass_time(560)
    assert extent(look(game, "red"), "#ff5d4f").height > before.height / 5


def test_every_state_of_both_games_draws_differently(sit, look):
    pictures = [look(sit(None), "lobby")]
    game = sit("Mickey Vera Otto Lola Felix Bartholomew-Featherstonehaugh")
    game.say("Vera directs; start scene; end scene; pens down; line five, asset; line two")
    pictures.append(look(game, "roll-call"))
    pictures.append(look(play_to(game, "1.2"), "result"))
    play_to(game, "5").say("next stop Cairo; line one; line two; line three; line four; line five; above one")
    game.say("start showdown; Mickey wins")
    pictures.append(look(game, "ending"))
    game = at_table(sit, f"use The Lighthouse; {SUPPORTED}")
    pictures.append(look(game, "muse"))
    game.say("start showdown; yes shows the six of spades; no shows the two of clubs; Cleo plays two nines")
    pictures.append(look(game, "muse-showdown"))
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == len(pictures)
