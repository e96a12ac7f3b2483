"""An evening with the installed Maestro, up to its removal. Each function is one check, and they run in order."""

import re
from contextlib import suppress

import soundfile

from audio import tunes
from audio.pcm import PLAY_RATE
from bench.guest import wifi
from bench.guest.table import CABLE, DATA, Table, expect


def it_runs_in_its_sandbox(table: Table) -> None:
    status = table.run("cat /proc/$(systemctl show --value -p MainPID maestro)/status")
    for line in (r"Uid:\t[1-9]", r"NoNewPrivs:\t1", r"Seccomp:\t2", r"CapBnd:\t0+$"):
        expect(re.search(line, status, re.MULTILINE), f"{line} is not in {status}")
    expect(table.run("systemctl show --value -p NRestarts maestro").strip() == "0", "It has restarted.")


def it_chooses_the_card_that_it_hears_and_lifts_a_muted_one(table: Table) -> None:
    """By name alone it would take the USB loudspeaker, and ALSA's default is the jack."""
    expect(any("listening and speaking through the Loopback" in line for line in table.log()), str(table.log()))
    level = table.run("amixer --mapped-volume -c Intel sget Master")
    expect(int(re.search(r"\[(\d+)%\]", level)[1]) > 60 and "[on]" in level, level)


def it_hears_a_command_and_answers(table: Table) -> None:
    table.run("touch /var/tmp/cancelling")
    table.say("Maestro, short clock.", "(?i)^[^>]*short")
    heard = table.spoken(["short clock", "no music", "good night"])
    expect("short clock" in heard, f"The loudspeaker said {heard!r}.")


def the_owner_s_doctor_finds_the_service_s_models(table: Table) -> None:
    said = table.as_owner("maestro doctor --fetch")
    expect("/var/cache/maestro/models" in said, said)


def it_draws_on_a_screen_that_is_plugged_in_late(table: Table) -> None:
    table.run(f"echo detect >{CABLE}")
    codes = table.codes_on_screen("at-home")
    expect(any(code.startswith("http://") for code in codes), f"The screen shows the codes {codes}.")


def it_takes_songs_from_a_stick(table: Table) -> None:
    (stick := table.machine.folder / "stick/Songs").mkdir(parents=True)
    soundfile.write(stick / "Café Olé.ogg", tunes.blues("stick")[: 3 * PLAY_RATE], PLAY_RATE)
    table.machine.monitor(f"drive_add 0 if=none,id=songs,readonly=on,file=fat:{stick.parent}")
    table.machine.monitor("device_add usb-storage,id=stick,drive=songs")
    table.run(f"timeout 60 sh -c 'until find {DATA}/songs | grep -q \"Café Olé.ogg\"; do sleep 2; done'")
    table.machine.monitor("device_del stick")


def it_keeps_to_the_home_network_and_answers_by_name(table: Table) -> None:
    expect(wifi.connection(table.machine) == "home", "It has left the home's network.")
    page = wifi.page_by_name(table.machine, "router")
    expect(page.startswith("192.0.2.2 200") and "Maestro" in page, page)


def away_from_home_a_phone_joins_by_what_it_says(table: Table) -> None:
    wifi.switch_off(table.machine, "router")
    name, digits = re.search(r"named (.+)\. Its password is (.+?)\.", table.wait_for("made my own", 300)).groups()
    wifi.join(table.machine, name, password := re.sub(r"\D", "", digits))
    page = wifi.page_by_name(table.machine, "phone")
    expect(page.startswith("10.42.0.1 200"), page)
    codes = table.codes_on_screen("away")
    expect(any(password in code for code in codes), f"The screen shows the codes {codes}.")


def it_survives_an_unplugged_card(table: Table) -> None:
    table.unplug_speakerphone()
    table.wait_for("lost the microphone")
    table.plug_in_speakerphone()
    table.wait_for("microphone is back")
    table.say("Maestro, set Vera's desire to seventeen.", "^[^>].*seventeen")


def it_survives_a_cut_of_power(table: Table) -> None:
    table.machine.cut_power()
    table.boot()
    table.plug_in_speakerphone()
    table.wait_for("Back to MacGuffin")
    table.say("Maestro, what's the score?", "^[^>].*seventeen")


def it_shuts_down_by_voice(table: Table) -> None:
    table.say("Maestro, shut down.", "Switch off")
    with suppress(EOFError):
        table.say("Yes.", "Good night")
    expect(table.machine.switches_itself_off(60), "It is still on.")


def it_uninstalls_and_keeps_the_games(table: Table) -> None:
    table.boot()
    last_words = table.run("journalctl --boot -1 --unit maestro --output cat | sed -n '/Good night/,$p'")
    expect("Good night" in last_words and "lost the" not in last_words, last_words)
    table.install("--remove")
    left = table.run(
        "find /opt /etc /usr/local /var/cache -iname '*maestro*' -not -path '/opt/released/*'; pgrep -u maestro || true"
    )
    expect(not left, f"Left behind: {left}")
    table.run(f"test -s {DATA}/journal.sqlite3")


CHECKS = (
    it_runs_in_its_sandbox,
    it_chooses_the_card_that_it_hears_and_lifts_a_muted_one,
    it_hears_a_command_and_answers,
    the_owner_s_doctor_finds_the_service_s_models,
    it_draws_on_a_screen_that_is_plugged_in_late,
    it_takes_songs_from_a_stick,
    it_keeps_to_the_home_network_and_answers_by_name,
    away_from_home_a_phone_joins_by_what_it_says,
    it_survives_an_unplugged_card,
    it_survives_a_cut_of_power,
    it_shuts_down_by_voice,
    it_uninstalls_and_keeps_the_games,
)
