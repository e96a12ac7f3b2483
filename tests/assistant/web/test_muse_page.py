"""Muse on real pages."""

import re

from playwright.sync_api import expect

from tests.rig.phones import button, look, settled, starting, tap, touch, write
from tests.rig.sound_card import until


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


def lines(table):
    return [line["text"] for line in table.state["story"]]


def support(table, pages, side, on):
    narrator = table.state["narrator"]
    page = settled(pages[narrator])
    sheet = button(page, starting(f"Support {side} on {on}"))
    if on != "The Crisis" and table.state["deal"] != "physical":
        touch(hand(page).first, position={"x": 8, "y": 30})
    touch(sheet)
    until(lambda: table.state["narrator"] != narrator)


def test_a_whole_dealt_game_from_phones_alone(serve, phone):
    table = serve("Ana Ben", "muse")
    ana, ben = phone(table, "Ana"), phone(table, "Ben")
    pages = {"Ana": ana, "Ben": ben}
    look(ana, "muse-set-up")
    tap(ana, starting("Take a ready-made story"))
    look(ana, "stories")
    tap(ana, starting("The Lighthouse"))
    touch(ana.get_by_text("More", exact=True))
    tap(ana, "Deal to our phones")
    expect(hand(ben)).to_have_count(3)
    tap(ana, "Ana narrates first")
    touch(ana.get_by_role("checkbox").first)
    expect(hand(ana)).to_have_count(4)
    for side in ("Yes", "No", "Yes", "No"):
        support(table, pages, side, "Question 1")
    touch(hand(ana).last)
    ana.evaluate("scrollTo(0, 0)")
    look(ana, "muse-turn")
    tap(ana, "Start the Showdown on Question 1")
    until(lambda: table.waiting == "openers")
    tap(ben, "Jump in")
    expect(ben.get_by_text("Who bids for the turn?")).to_be_visible()
    touch(hand(ben).first)
    look(ben, "bid")
    tap(ben, "Bid 1 card")
    button(ana, "Match 1").wait_for()
    touch(hand(ana).first)
    tap(ana, "Match 1", "Reveal")
    expect(button(ben, re.compile("from your reserve"))).to_be_visible()
    trailing = ben if table.state["showdown"]["leader"] == "yes" else ana
    look(trailing, "tides")
    tap(trailing, "No takers")
    until(lambda: table.state["result"])
    winner = pages[table.state["narrator"]]
    write(winner, f"How it came out: {table.state['answered'][0]['question']}", "It was under the lamp.")
    until(lambda: table.state["answered"][0]["answer"] == "It was under the lamp.")

    tap(winner, "Bring on the Climax", "Take the tokens that the Crisis lacks")
    until(lambda: sum(player["tokens"] for player in table.state["players"].values()) >= 4)
    while min(table.state["questions"][0][side]["count"] for side in ("yes", "no")) < 2:
        narrator = table.state["narrator"]
        if not table.state["players"][narrator]["tokens"]:
            tap(pages[narrator], "End turn")
            until(lambda was=narrator: table.state["narrator"] != was)
        else:
            crisis = table.state["questions"][0]
            support(table, pages, "Yes" if crisis["yes"]["count"] <= crisis["no"]["count"] else "No", "The Crisis")
    tap(pages[table.state["narrator"]], "Start the Showdown on The Crisis", "Reveal")
    until(lambda: table.waiting == "tides")
    showdown = table.state["showdown"]
    tap(next(pages[name] for name, side in showdown["sides"].items() if side != showdown["leader"]), "No takers")
    expect(ana.get_by_role("link", name="Open the book")).to_be_visible()
    assert table.waiting == "nothing"
    look(ana, "epilogue")


def test_real_cards_are_reported_by_tapping(serve, phone):
    table = serve("Ana Ben", "muse")
    pages = {name: phone(table, name) for name in ("Ana", "Ben")}
    ana, ben = pages.values()
    table.say("Ana narrates")
    for side in ("Yes", "No", "Yes", "No"):
        support(table, pages, side, "Question 1")
    tap(ana, "Start the Showdown on Question 1", "Yes shows…", "6", "spades", "Play")
    until(lambda: table.waiting == "openers Ben")
    tap(ben, "No shows…", "2", "clubs", "Play", "Turn the Tides…", "3", "hearts")
    expect(ben.get_by_role("dialog").get_by_role("status")).to_contain_text("six of spades")
    expect(button(ben, "Play")).to_be_disabled()
    tap(ben, "diamonds")
    look(ben, "real-cards")
    tap(ben, "Play")
    expect(ana.locator(".leading")).to_contain_text("Ben, in the lead")
    tap(ana, "No takers")
    assert until(lambda: table.state["result"]) == {"side": "no", "winner": "Ben", "draws": {"Ana": 4}}


def test_a_light_game_needs_only_its_verdicts(serve, phone):
    table = serve("Ana Ben", "muse")
    ben = phone(table, "Ben")
    table.say("use The Lighthouse; play light; Ana narrates")
    button(ben, "Start the Showdown on Question 1").wait_for()
    look(ben, "light")
    tap(ben, "Start the Showdown on Question 1", "No wins")
    touch(ben.get_by_label("Maestro asks").get_by_role("button", name="Ana"))
    result = until(lambda: table.state["result"])
    assert (result["side"], result["winner"]) == ("no", "Ana")


def test_the_line_that_is_removed_is_the_one_that_goes_whatever_others_write(serve, phone):
    table = serve("Ana Ben", "muse")
    table.say("add a character: Mara; add a character: Tobias; add a character: Isak")
    ana, ben = phone(table, "Ana"), phone(table, "Ben")
    tap(ana, starting("Write the Story Sheet"))
    tap(ben, "Story")
    ben.get_by_label("Character: Isak", exact=True).fill("Old Isak")
    held = []
    ana.route("**/api/order", lambda route: held.append(route))
    tap(ana, "Remove: Tobias")
    table.say("remove character one")
    expect(ana.get_by_label("Character: Mara")).to_have_count(0)
    held[0].continue_()
    expect(ben.get_by_label("Character: Tobias")).to_have_count(0)
    ben.keyboard.type(", a wrecker\n")
    until(lambda: lines(table) == ["Old Isak, a wrecker"])

    write(ben, "The Crisis", "Will the light hold?")
    expect(ana.get_by_label("The Crisis", exact=True)).to_have_value("Will the light hold?")
    ana.evaluate("scrollTo(0, 0)")
    look(ana, "story-sheet")


def test_a_line_that_is_removed_under_a_writer_keeps_their_words(serve, phone):
    table = serve("Ana Ben", "muse")
    table.say("add a threat: a storm")
    ana = phone(table, "Ana")
    tap(ana, "Story")
    ana.get_by_label("Threat: a storm", exact=True).fill("a great storm")
    table.say("remove threat one; Ben narrates")
    expect(ana.get_by_role("heading", level=1)).to_contain_text("Ben")
    ana.keyboard.press("Enter")
    until(lambda: lines(table) == ["a great storm"])


def test_a_ready_made_story_asks_before_it_replaces_a_sheet(serve, phone):
    table = serve("Ana Ben", "muse")
    table.say("add a character: Mara")
    ana = phone(table, "Ana")
    tap(ana, starting("Take a ready-made story"), starting("The Lighthouse"), "Cancel")
    assert lines(table) == ["Mara"]
    tap(ana, starting("Take a ready-made story"), starting("The Lighthouse"), "Replace the sheet")
    until(lambda: table.state["title"] == "The Lighthouse")


def test_a_double_tap_on_end_turn_opens_no_jump_in(serve, phone):
    table = serve("Ana Ben Cleo", "muse")
    table.say("Ana narrates")
    ana = phone(table, "Ana")
    button(ana, "End turn").dblclick(delay=120)
    expect(button(ana, re.compile("Jump in"))).to_be_visible()
    tap(ana, "Table", "Why?")
    assert (table.waiting, table.state["narrator"]) == ("turn", "Ben")


def test_a_dictated_question_is_shown_as_a_question(serve, phone):
    table = serve("Ana Ben", "muse")
    table.say("the crisis is will Mara reach the light.; Ana narrates")
    expect(phone(table, "Ben").locator(".asked")).to_have_text("Will Mara reach the light?")
