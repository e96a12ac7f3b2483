"""Real headless Chromium, at phone size. Set SCREENSHOTS to a folder to keep a picture of each state."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.rig.live import Live
from tests.rig.phones import browser, invitation
from tests.rig.scores import FIVE_LINES

expect.set_options(timeout=30_000)


@pytest.fixture
def phone():
    with browser() as phone:
        yield phone


def tap(page, name, nth=0):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).nth(nth).tap()


def look(page, name):
    """Every control suits a thumb and has a name, and nothing sticks out sideways."""
    faults = page.evaluate("""() => [...document.querySelectorAll("button, input, select, a")].filter((control) => {
        const named = control.ariaLabel || control.labels?.length || control.textContent.trim();
        return !named || Math.min(control.offsetWidth, control.offsetHeight) < 44;
    }).map((control) => control.outerHTML)""")
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_a_scene_of_macguffin_with_two_phones_and_two_voices(tmp_path, phone, sound_card):
    with Live(tmp_path, "--quick", "4", card=sound_card) as table:
        table.type("Otto plays from paper")
        table.type("Lola plays from paper")
        table.type("Mickey plays from paper")
        vera, otto = (phone(*invitation(table), name) for name in ("Vera", "Otto"))
        tap(vera, "Start scene")
        expect(otto.get_by_role("timer")).to_contain_text(":")
        expect(vera.get_by_role("img", name="Staff 1")).to_be_visible()
        look(vera, "telling")
        tap(otto, "End scene")
        tap(vera, "line 5, chord of 2")
        look(vera, "known-staff")
        tap(vera, "Chord of 2")
        tap(vera, "More: Flat on Otto")
        look(vera, "marks")
        tap(vera, "Lock in")
        expect(otto.get_by_text("Locked in: Vera")).to_be_visible()
        look(vera, "locked")
        tap(otto, "space 3")
        look(otto, "blank-staff")
        tap(otto, "Asset")
        tap(otto, "Lock in")
        expect(vera.get_by_text("Locked in: Vera, Otto")).to_be_visible()
        for line in ("Maestro, pens down.", "Maestro, Mickey, line two.", "Maestro, Lola, line three."):
            reply = table.say(line)
        assert reply["state"]["result"]["totals"] == {"Mickey": 3, "Vera": 10, "Otto": 8, "Lola": 5}
        vera.reload()
        expect(vera.get_by_role("button", name="line 5, chord of 2, spent")).to_be_disabled()
        look(vera, "spent")
        tablet = phone(*invitation(table), size=(1024, 700))
        look(tablet, "seats")
        tap(tablet, "Table")
        expect(tablet.get_by_text("Vera wins 1.1")).to_be_visible()
        look(tablet, "tablet")


def test_a_game_is_set_up_and_a_dealt_muse_showdown_is_played(tmp_path, phone):
    with Live(tmp_path) as table:
        url, code = invitation(table)
        ana = phone(url, "WRONG")
        ana.get_by_label("Table code").fill(code.lower())
        look(ana, "join")
        tap(ana, "Join")
        tap(ana, "Muse")
        ana.get_by_label("Players, in seating order").fill("Ana, <i>Ben")
        look(ana, "set-up")
        tap(ana, "Start")
        tap(ana, "Ana")
        ben = phone(url, code, "<i>Ben")
        tap(ana, "The Lighthouse")
        tap(ana, "Deal: we have no deck")
        expect(ben.locator(".card")).to_have_count(3)
        look(ana, "story")
        table.type("Ana narrates")
        for turn in range(4):
            page, side = [(ana, "yes"), (ben, "no")][turn % 2]
            expect(page.locator(".card")).to_have_count(3 - turn // 2)
            page.locator(".card").first.tap()
            look(page, "turn")
            page.get_by_role("button", name=f"Support {side} on question 1").tap()
        tap(ana, "Start the Showdown")
        tap(ben, "Jump in")
        ben.locator(".card").first.tap()
        look(ben, "bid")
        tap(ben, "Bid the chosen cards")
        tap(ana, "Match 1")
        tap(ana, "Reveal")
        expect(ana.get_by_text("Your reserve")).to_be_visible()
        expect(ben.get_by_text("Your reserve")).to_be_visible()
        look(ben, "tides")
        reply = table.type("repeat")
        page = ben if "Yes leads" in reply["said"] else ana
        page.locator(".card").last.tap()
        tap(page, "Turn the Tides")
        expect(page.get_by_text(re.compile("turns it for|doesn't beat"))).to_be_visible()
        tap(ana, "No takers")
        expect(ben.locator("#said")).to_contain_text("The answer is")

        tap(ana, "Set-up")
        (tmp_path / "night.xml").write_text(FIVE_LINES)
        ana.get_by_label("Add songs or scores").set_input_files(tmp_path / "night.xml")
        ana.get_by_label("Ana's song").select_option("night.xml")
        expect(ben.locator("#said")).to_have_text("Ana's song is night.")
        look(ana, "songs")
