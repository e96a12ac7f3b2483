"""MacGuffin on real pages."""

import re

from playwright.sync_api import expect

from tests.rig import ROOT
from tests.rig.camera import Shot, photograph, printed
from tests.rig.phones import TABLET, button, look, settled, starting, tap, touch, write
from tests.rig.sound_card import until

CIRCLING = "Vera directs; start scene; end scene"


def engraved(page):
    button(page, starting("Lyric 1")).wait_for()


def burnt(page):
    spots = page.get_by_role("button", name=re.compile(", burnt$"))
    return {spot.get_attribute("aria-label").split(":")[0].removesuffix(", burnt") for spot in spots.all()}


def test_the_very_note_and_marks_that_are_tapped_are_counted_revealed_and_struck_out(serve, phone):
    table = serve("Vera Otto Lola", ready_made=True)
    table.say("we start in Chicago; Vera directs; Lola plays from paper; start scene")
    vera, otto, lola = (phone(table, name) for name in ("Vera", "Otto", "Lola"))
    engraved(vera)
    assert button(vera, "Note 1: space 2").is_visible()
    tap(vera, "Note 9: space 2", "Sharp 2", "Staccato 3", starting("Lyric 2"), "Flat 2", "Otto", starting("Asset"))
    vera.reload()
    expect(vera.get_by_role("status", name="Your total")).to_contain_text("12")
    engraved(vera)
    expect(button(vera, starting("Staccato +1"))).to_contain_text("Violence or intimidation")
    tap(otto, "End scene")
    button(vera, "Lock in").wait_for()
    vera.evaluate("scrollTo(0, 0)")
    look(vera, "circling")
    tap(vera, "Lock in")
    tap(lola, "Space 2", "More: Notes in the chord, for a memory that bears on the scene")
    look(lola, "paper")
    tap(lola, "Lock in")
    expect(vera.get_by_text("Waiting for Otto.")).to_be_visible()
    look(vera, "locked")
    tap(otto, starting("Note 1:"), "Lock in")
    expect(lola.locator(".winner")).to_contain_text("Vera")
    assert (table.state["result"]["totals"]["Vera"], table.state["result"]["totals"]["Lola"]) == (12, 5)
    look(lola, "reveal")
    vera.reload()
    engraved(vera)
    assert burnt(vera) == {"Staccato 3", "Flat 2", "Note 9", "Sharp 2", "Lyric 2"}

    tap(otto, "Challenge Vera: asset")
    look(otto, "challenge")
    tap(otto, "Strike it")
    expect(vera.locator(".winner .figure")).to_contain_text("9")
    tap(vera, "Start scene")
    button(vera, "End scene").wait_for()
    touch(button(vera, "Sharp 2, burnt"), force=True)
    expect(button(vera, starting("Sharp +1"))).to_have_attribute("aria-pressed", "false")
    look(vera, "burnt")


def test_nothing_is_shown_until_every_phone_has_chosen_and_a_paper_player_is_called(serve, phone):
    table = serve("Vera Otto Lola")
    vera, otto = phone(table, "Vera"), phone(table, "Otto")
    table.say(CIRCLING)
    tap(vera, "Line 5", "Lock in", "Pens down")
    until(lambda: table.waiting.startswith("declaration"))
    table.say("Lola, line five")
    expect(otto.locator("#said")).to_have_text(table.replies[-1].said)
    assert (table.state["reveal"], otto.locator(".play").count()) == (None, 0)
    assert not re.search("nine|line five", " ".join(reply.said for reply in table.replies[-2:]).lower())
    tap(otto, "Line 5", "Lock in")

    expect(vera.get_by_text("A tie.", exact=False).first).to_be_visible()
    look(vera, "tie")
    tap(vera, "Line 2", "Lock in")
    tap(otto, "Line 2", "Lock in")
    until(lambda: table.waiting == "tiebreak Lola")
    assert "Lola" in table.replies[-1].said
    table.say("Lola, line two")

    expect(button(vera, "Lock in")).to_be_disabled()
    assert "above" not in table.say("Lola, above two")
    tap(vera, "Line 1", "Lock in", "Change it", "Above 3", "Lock in")
    expect(vera.get_by_text("Waiting for Otto.")).to_be_visible()
    assert "above" not in otto.locator("body").inner_text().lower()
    tap(otto, "Line 2", "Lock in")
    expect(otto.locator(".winner")).to_contain_text("Vera")


def test_change_it_withdraws_the_lock_and_typing_for_another_leaves_it_alone(serve, phone):
    table = serve("Vera Otto")
    vera, otto = phone(table, "Vera"), phone(table, "Otto")
    table.say(CIRCLING)
    tap(vera, "Line 5", starting("Asset"), "Lock in")
    button(vera, "Change it").wait_for()
    tap(vera, "Table")
    write(vera, "Type a command", "Otto, line one")
    expect(vera.get_by_role("alert")).to_contain_text("No notes now")
    vera.reload()
    tap(vera, "Change it")
    expect(vera.get_by_role("status", name="Your total")).to_contain_text("12")
    tap(otto, "Line 4", "Lock in")
    expect(otto.get_by_text("Waiting for Vera.")).to_be_visible()
    assert (table.state["locked"], table.state["result"]) == (["Otto"], None)
    tap(vera, "Line 1", "Lock in")
    expect(otto.locator(".winner")).to_contain_text("Otto")
    assert table.state["result"]["totals"] == {"Vera": 4, "Otto": 7}


def test_the_next_staff_is_chosen_by_sight_and_a_question_about_it_can_be_answered(serve, phone):
    table = serve("Vera Otto", ready_made=True)
    while table.waiting.split()[0] != "destination":
        table.say("Vera wins" if table.waiting == "circling" else table.do(lambda: table.app.table.hints[0]))
    vera = phone(table, "Vera")
    assert [vera.get_by_role("img", name=f"Staff {n}").wait_for() for n in (2, 3, 4, 5)] == [None] * 4
    vera.get_by_label("The next city").fill("Lisbon")
    tap(vera, starting("Staff 4"))
    look(vera, "destination")
    tap(vera, "Go to Lisbon")
    expect(vera.get_by_role("heading", name="Staff 4")).to_be_visible()
    assert table.state["city"] == "Lisbon"

    table.say("undo")
    tap(vera, "Table")
    write(vera, "Type a command", "next stop Cairo")
    answers = vera.get_by_label("Maestro asks").get_by_role("button")
    expect(answers).to_have_text(["2", "3", "4", "5", "Never mind"])
    look(vera, "question")
    tap(vera, "3", "Vera")
    expect(vera.get_by_role("heading", name="Staff 3")).to_be_visible()
    assert table.state["city"] == "Cairo"


def test_words_are_mended_where_they_stand_and_a_draft_outlasts_the_scene(serve, phone):
    table = serve("Vera Otto")
    vera, otto = phone(table, "Vera"), phone(table, "Otto")
    field = vera.get_by_label("Vera's asset")
    field.press_sequentially("lips of")
    table.say(f"{CIRCLING}; Vera wins; the answer is a jade money")
    expect(vera.get_by_role("heading", level=1)).to_have_text("Scene 1.2")
    vera.keyboard.type(" <fire>\n")
    until(lambda: table.state["characters"].get("Vera", {}).get("asset") == "lips of <fire>")
    tap(otto, "Story")
    write(otto, "The answer to 1.1", "a jade monkey")
    expect(vera.get_by_label("The answer to 1.1")).to_have_value("a jade monkey")
    write(otto, "A new note", "the Swede has the key")
    until(lambda: table.state["notes"] == ["the Swede has the key"])
    expect(otto.get_by_label("Vera's asset")).to_have_value("lips of <fire>")
    otto.evaluate("scrollTo(0, 0)")
    look(otto, "script")


def play_on(table, pages, aloud):
    """One step of the game, by the page of whoever it waits for. Those with no page say `aloud`."""
    state, anyone = table.state, settled(next(iter(pages.values())))
    kind, called = state["waiting"]["for"], state["waiting"]["from"]
    cast = state["cast"] if kind == "circling" else called
    choosing = [name for name in cast if name in pages and name not in state["locked"]]
    if kind in ("circling", "declaration", "tiebreak", "bid") and choosing:
        page = settled(pages[choosing[0]])
        notes = page.locator("button.spot.note:not(.spent)")
        touch(notes.last if notes.count() else button(page, "No note"))
        tap(page, "Lock in")
    elif kind in ("declaration", "tiebreak", "bid"):
        table.say(aloud)
    elif kind == "destination":
        if len(state["open_staffs"]) > 1:
            tap(anyone, starting("Staff"))
        tap(anyone, "Go")
    elif kind == "toll":
        tap(pages.get(called[0], anyone), re.compile("Pay the toll|pays"))
    else:
        tap(anyone, {"start": starting("Start"), "narration": "End scene", "circling": "Pens down"}[kind])
    until(lambda: table.state != state)


def test_a_whole_game_from_phones_alone(serve, phone):
    table = serve("Vera Otto", ready_made=True, toml='clock = "none"')
    pages = {name: phone(table, name) for name in ("Vera", "Otto")}
    for page in pages.values():
        engraved(page)
    typed = len(table.replies)
    while table.waiting != "nothing":
        play_on(table, pages, aloud=None)
    assert sum(player["desire"] for player in table.state["players"].values()) == 64
    assert {reply.heard for reply in table.replies[typed:]} == {"(Vera's phone)", "(Otto's phone)"}
    expect(pages["Otto"].get_by_text("Case closed")).to_be_visible()
    look(pages["Otto"], "ending")


def test_a_game_with_a_phone_a_tablet_and_two_players_on_paper(serve, phone):
    table = serve("Vera Bartholomew-Featherstonehaugh Lola", toml='clock = "none"')
    vera, tablet = phone(table, "Vera"), phone(table, size=TABLET)
    look(tablet, "seats")
    tap(tablet, starting("No seat"))
    look(vera, "director")
    tap(tablet, "Lola")
    heights = iter(["line two", "space one", "line three"] * 20)
    until(lambda: table.waiting == "start")
    while table.waiting != "start" or table.state["scene"] != "2.2":
        play_on(table, {"Vera": vera}, next(heights))
    look(tablet, "tablet")
    touch(tablet.get_by_text("More", exact=True))
    tap(tablet, "Skip to the Showdown", "Yes")
    until(lambda: table.state["scene"] == "5")
    while table.waiting != "nothing":
        play_on(table, {"Vera": vera}, next(heights))
    assert table.state["ending"]["winner"] == "Vera"
    expect(tablet.get_by_role("link", name="Open the case file")).to_be_visible()


def test_a_photographed_page_is_checked_mended_and_played_from(serve, phone):
    page = printed(ROOT / "tests/fixtures/smoke-and-sapphires-musescore.pdf", 1600)
    photo = {
        "name": "My page.jpg",
        "mimeType": "image/jpeg",
        "buffer": photograph([page], Shot((1350, 1800), blur=0.7)),
    }
    table = serve("Vera Otto")
    vera = phone(table, "Vera")
    tap(vera, "Set-up", starting("Songs and sheets"), "Vera's sheet: On paper")
    vera.get_by_label("Photograph a page").set_input_files(photo)
    until(lambda: table.state["sheets"], 300)
    tap(vera, "Vera", starting("Check what was read"))
    first = vera.get_by_role("group", name="Staff 1, as it was read")
    tap(first, starting("Note 1: space 2"))
    tap(vera, "Higher")
    button(first, "Note 1: line 3").wait_for()
    vera.evaluate("scrollTo(0, 0)")
    look(vera, "mending")
    tap(vera, "That's right")
    tap(first, starting("Sharp 2"))
    tap(vera, "Not there")
    expect(first.get_by_role("button", name=starting("Sharp"))).to_have_count(1)
    touch(first.locator(".staff-row").first, position={"x": 12, "y": 12})
    tap(vera, "Quarter rest")
    expect(first.get_by_role("button", name=starting("Quarter rest"))).to_have_count(3)
    tap(vera, "Done")

    table.say(CIRCLING)
    tap(vera, "Note 1: line 3")
    expect(vera.locator(".staff img").first).to_have_attribute("src", re.compile("^data:image/(jpeg|png|webp)"))
    look(vera, "photograph")
    tap(vera, "A note that it missed", "Above 3", "Lock in", "Yes")
    until(lambda: table.state["locked"] == ["Vera"])


def test_the_page_turns_to_the_sheet_once_a_writer_has_sent_their_words(serve, phone):
    table = serve("Vera Otto", ready_made=True)
    table.say("Vera directs; start scene")
    vera = phone(table, "Vera")
    tap(vera, "Story")
    write(vera, "The answer to 1.1", "a jade monkey")
    expect(button(vera, "Save: The answer to 1.1")).to_be_hidden()
    table.say("end scene")
    expect(button(vera, "Lock in")).to_be_visible()


def test_a_player_meets_their_character_before_their_staff(serve, phone):
    table = serve("Vera Otto", ready_made=True)
    table.say("Vera directs")
    vera = phone(table, "Vera")
    engraved(vera)
    asset, note = vera.get_by_label("Vera's asset"), button(vera, starting("Note 1"))
    assert asset.bounding_box()["y"] < note.bounding_box()["y"]
    look(vera, "meeting")
    table.say("start scene")
    until(lambda: asset.bounding_box()["y"] > note.bounding_box()["y"])
