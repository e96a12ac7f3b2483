"""The real process on the virtual sound card, with one player on a real browser and the others speaking."""

from playwright.sync_api import expect

from tests.rig.live import Live
from tests.rig.phones import browser, invitation, starting, tap
from tests.rig.sound_card import until


def test_a_scene_of_macguffin_and_its_answer(tmp_path, sound_card):
    seats = ("--game", "macguffin", "--players", "Vera,Otto")
    with Live(tmp_path, *seats, card=sound_card) as table, browser() as phone:
        vera = phone(*invitation(table), "Vera")
        for line in ("Maestro, Vera directs.", "Maestro, start scene.", "Maestro, end scene."):
            table.type("quiet")
            table.say(line)
        tap(vera, "Line 5", starting("Asset"), "Lock in")
        until(lambda: table.lines[-1]["state"]["locked"] == ["Vera"])
        for line in ("Maestro, pens down.", "Maestro, Otto, space two."):
            table.type("quiet")
            table.say(line)
        expect(vera.locator(".winner")).to_contain_text("Vera")
        assert table.lines[-1]["state"]["result"]["totals"] == {"Vera": 12, "Otto": 4}

        table.type("quiet")
        told = table.say("Maestro, the answer is a golden statue of a bird.")["state"]["answers"]["1.1"]
        assert "statue" in told
        tap(vera, "Story")
        expect(vera.get_by_label("The answer to 1.1")).to_have_value(told)
