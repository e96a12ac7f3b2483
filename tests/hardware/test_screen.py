"""The real screen on SDL's dummy driver. Set SCREENSHOTS to a folder to keep a picture of each state."""

import os
from types import SimpleNamespace

import cv2
import pygame
import pytest

from assistant.views.screen import TableScreen, card
from hardware.hotspot import Wifi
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


def test_the_reveal_and_the_scripts_answers_are_shown_in_the_games_own_look(sit, look):
    game = sit("Vera Otto")
    game.say("Vera directs; start scene; end scene; pens down; line five, asset; line two, one flat on Vera")
    before = look(game)
    game.say("the MacGuffin is a jade monkey")
    shown = card(game.app.snapshot)
    assert [(slip.title, slip.figure, slip.lines, slip.lit) for slip in shown.slips] == [
        ("Vera", "11", ("Line five", "Asset +3"), True),
        ("Otto", "3", ("Line two", "One flat on Vera -1"), False),
    ]
    assert [words for _, words in shown.story] == ["A jade monkey"]
    paper, spot = game.table.session.game.look.paper, (int(before.width * 0.95), int(before.height * 0.76))
    assert before.get_at(spot) != pygame.Color(paper) == look(game, "answer").get_at(spot)
    assert card(at_table(sit, "Ana narrates").app.snapshot).style != shown.style


@pytest.mark.parametrize("players", [None, "Vera Otto"])
def test_a_camera_reads_the_codes_of_the_hotspot_and_the_page(sit, look, players):
    game = sit(players)
    game.app.wifi = Wifi("Table 41", "20481632")
    picture = pygame.surfarray.array_red(pygame.transform.scale(look(game, f"wifi-{players}"), (1920, 1080))).T.copy()
    codes = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)[1]
    assert set(codes) == {"WIFI:T:WPA;S:Table 41;P:20481632;;", "http://192.0.2.7:8420/#KWRTAC"}
