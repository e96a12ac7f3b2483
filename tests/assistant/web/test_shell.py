"""What every game's pages share: joining, seats, the Table tab, the line to the table, and set-up."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from assistant.views.checkup import DeviceChoice, Finding
from tests.rig.phones import button, look, starting, tap, touch, write
from tests.rig.scores import FIVE_LINES
from tests.rig.sound_card import until


def test_a_game_is_set_up_in_a_few_steps(serve, chromium, phone, tmp_path):
    table = serve()
    page = chromium(table.url, "WRONG")
    page.get_by_label("Table code", exact=True).fill(table.code.lower())
    look(page, "join")
    tap(page, "Join: Table code")
    button(page, starting("MacGuffin")).wait_for()
    look(page, "games")
    tap(page, starting("MacGuffin"))
    write(page, "A player's name", "Priya")
    tap(page, "Next")
    expect(page.get_by_role("alert")).to_contain_text("seats 2 to 6")
    write(page, "A player's name", "<i>Zoë")
    look(page, "players")
    tap(page, "Next", "Priya's sheet: Ready-made")
    upload = page.get_by_label("Add a file")
    upload.set_input_files({"name": "notes.pdf", "mimeType": "application/pdf", "buffer": b"a shopping list"})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("notes.pdf")
    look(page, "refusal")
    upload.set_input_files({"name": "night.xml", "mimeType": "text/xml", "buffer": FIVE_LINES.encode()})
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    look(page, "songs")
    tap(page, "Next", "Western")
    touch(page.get_by_role("switch", name="Lyrics count"))
    look(page, "house-rules")
    tap(page, "Start MacGuffin", "<i>Zoë")
    until(lambda: table.state["sheets"].get("Priya") == "Café Noir")
    assert (list(table.state["players"]), table.state["genre"]) == (["Priya", "<i>Zoë"], "western")

    tap(page, "Set-up", starting("Print"))
    links = [link.get_attribute("href") for link in page.get_by_role("link").all()]
    assert links == [f"/print/{name}?game=macguffin" for name in ("characters", "blank", "reference")]
    blank = page.request.get(table.url + links[1]).text()
    assert ("staccato" in blank.lower(), "lyric" in blank.lower()) == (True, False)


def test_muse_is_set_up_with_dealt_cards_and_an_earlier_game_is_opened_only_after_asking(serve, phone):
    table = serve("Vera Otto")
    table.say("we start in Chicago; the MacGuffin is a jade monkey")
    page = phone(table, "Vera")
    tap(page, "Set-up", starting("New game"), starting("Muse"), "Next")
    expect(page.get_by_role("heading", name="Songs", exact=True)).to_be_visible()
    tap(page, "Next")
    expect(page.get_by_role("heading", name="House rules")).to_be_visible()
    tap(page, "Next", starting("Cards on our phones"))
    look(page, "ways")
    tap(page, "Start Muse", "Start it")
    expect(page.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(3)
    tap(page, "Set-up", starting("Earlier games"))
    expect(page.locator(".stored").last).to_contain_text(
        re.compile(r"MacGuffin · .*20\d\d.*Vera and Otto.*A jade monkey")
    )
    look(page, "stored")
    tap(page, "Open game 1", "Cancel")
    assert table.state["game"] == "muse"
    tap(page, "Open game 1", "Open it")
    expect(page.get_by_role("heading", level=1)).to_have_text("Scene 1.1, Chicago")


def test_doubled_taps_act_once_and_each_tap_of_the_volume_counts(serve, phone):
    table = serve("Vera Otto")
    table.say("Vera directs")
    vera, otto = phone(table, "Vera"), phone(table, "Otto")
    button(vera, "Start scene").dblclick(delay=120)
    tap(vera, "Table")
    button(vera, "Music louder").click(click_count=3)
    expect(vera.get_by_label("Music volume")).to_have_text("8")
    assert table.waiting == "narration"
    look(vera, "table")

    table.say("end scene")
    tap(otto, "Table")
    for page in (vera, otto):
        tap(page, "Table", "Undo")
    tap(vera, "Undo it")
    expect(otto.get_by_role("timer")).to_contain_text(":")
    tap(otto, "Undo it")
    expect(otto.get_by_role("alert")).to_have_text("The game had just moved on.")
    assert table.waiting == "narration"


def test_a_wrong_seat_is_left_and_a_seat_follows_a_change_of_name_all_by_keyboard(serve, phone):
    table = serve("Vera Otto")
    page = phone(table, "Vera")

    def press(name):
        target = button(page, name)
        target.wait_for()
        for _ in range(60):
            if target.evaluate("(button) => button === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard never reaches {name}")

    press("Table")
    press("Leave the seat")
    page.get_by_role("dialog").get_by_role("button", name="Leave the seat").press("Enter")
    press("Play")
    press("Otto")
    until(lambda: table.app.table.on_phones == {"Otto"})
    table.say("call Otto Sam; Vera directs; start scene; end scene")
    press("Line 5")
    press("Lock in")
    until(lambda: table.state["locked"] == ["Sam"])


def test_a_phone_shows_that_it_is_cut_off_and_catches_up_when_it_is_back(serve, phone):
    table = serve("Vera Otto")
    page = phone(table, "Vera")
    page.context.set_offline(True)
    expect(page.get_by_text("Cut off from the table")).to_be_visible()
    table.say("Vera directs")
    page.context.set_offline(False)
    expect(button(page, "Start scene")).to_be_visible()

    # A sleeping phone's line dies with no word, and the table may even have been restarted.
    port = int(table.url.rpartition(":")[2])
    table.close()
    expect(page.get_by_text("Cut off from the table")).to_be_visible()
    serve(port=port).say("start scene")
    expect(button(page, "End scene")).to_be_visible()
    expect(page.get_by_text("Cut off from the table")).to_have_count(0)
    with page.expect_request("**/api/events"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_with_no_wake_lock_a_live_video_keeps_the_phone_awake(serve, phone):
    page = phone(serve("Vera Otto"))
    page.evaluate("delete Navigator.prototype.wakeLock")
    tap(page, "Vera")
    expect(page.locator("video")).to_have_js_property("videoWidth", 2)
    expect(page.locator("video")).to_have_js_property("paused", False)


def test_the_sound_check_shows_findings_and_the_level_and_changes_a_device(serve, phone):
    table, asked = serve(), []
    table.app.checkup = checkup = SimpleNamespace(
        findings=lambda: [Finding("ok", "Microphone", "Jabra Speak"), Finding("FAULT", "Loudspeaker", "Plug one in.")],
        devices=lambda: [DeviceChoice("microphone", ["Jabra Speak", "Webcam"], "Jabra Speak", "")],
        level=0.1,
        searching=False,
        choose=lambda *choice: asked.append(choice),
        search=lambda: asked.append("search"),
    )
    page = phone(table)
    tap(page, starting("Sound check"))
    expect(page.get_by_text("Plug one in.")).to_be_visible()
    checkup.level = 0.7
    expect(page.get_by_label("Microphone level")).to_have_js_property("value", 0.7)
    look(page, "sound-check")
    page.get_by_role("combobox").select_option("Webcam")
    tap(page, "Find them again")
    until(lambda: asked == [("microphone", "Webcam"), "search"])


def test_a_phone_takes_up_a_set_up_that_was_begun_aloud(serve, phone):
    table = serve()
    page = phone(table)
    button(page, starting("Muse")).wait_for()
    table.say("let's play Muse; Ana and Ben")
    expect(page.locator(".seating li")).to_have_count(2)
    button(page, starting("Print")).wait_for()
    write(page, "A player's name", "Cleo")
    tap(page, "Next", "Next", "Next", "Start Muse")
    until(lambda: list(table.state["players"]) == ["Ana", "Ben", "Cleo"])
