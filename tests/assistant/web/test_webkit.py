"""Both games in the engine of an iPhone's browser."""

from tests.rig.sound_card import until
from tests.rig.webkit import webkit


def test_a_scene_of_macguffin_and_then_a_turn_of_muse(serve):
    table = serve("Vera Otto", ready_made=True)
    with webkit() as page:
        page.join(table)
        page.tap("Vera", "Start scene", "Lyric 1", "Note 4", "Flat 1", "End scene")
        page.look("circling")
        page.tap("Lock in", "Pens down")
        until(lambda: table.waiting == "declaration Otto")
        table.say("Otto, my lowest")
        page.write("The answer to 1.1", "a jade monkey")
        until(lambda: table.state["answers"] == {"1.1": "a jade monkey"})
        assert table.state["result"]["totals"]["Vera"] == 13
        page.look("reveal")

        page.tap("Set-up", "New game", "Muse", "Next", "Next", "Next", "Start Muse", "Start it")
        page.tap("Take a ready-made story", "The Lighthouse")
        page.wait_for("Do you like this story?")
        table.say("Vera narrates")
        page.wait_for("Your turn.")
        page.tap(page.run("return document.querySelector('.hand button').ariaLabel"), "Support Yes on Question 1")
        page.wait_for("Otto narrates")
        assert table.state["questions"][1]["yes"] == {"owner": "Vera", "count": 1}
        page.look("muse")
