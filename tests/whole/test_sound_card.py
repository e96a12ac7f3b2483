"""The real process, with a virtual microphone and loudspeaker and mock pins."""

import soundfile

from audio.pcm import HEAR_RATE
from bench import room, voices
from tests.rig.ears import likeness, which_is_said
from tests.rig.live import Live
from tests.rig.sound_card import until
from tests.rig.typist import Typist

NEW = ("--game", "macguffin", "--players", "Mickey,Vera,Otto")


def give_vera(folder, song):
    (folder / "songs").mkdir()
    soundfile.write(folder / "songs/Vera.flac", song, HEAR_RATE)


def test_a_spoken_command_goes_in_and_the_reply_the_music_and_the_buzzer_come_out(tmp_path, sound_card):
    give_vera(tmp_path, song := room.music(40 * HEAR_RATE, 1))
    game = Typist(tmp_path, "macguffin", ["Mickey", "Vera", "Otto"])
    game.say("Vera directs; start scene")
    game.table.pass_time(594)
    game.stand_up()
    with Live(tmp_path, card=sound_card) as table:
        table.type("quiet")
        assert table.say("Maestro, resume the clock.")["state"]["clock"]["running"]
        mark = len(sound_card.played())
        until(lambda: "GPIO13 1" in table.pins, what="the buzzer")
        assert "clock running" in which_is_said(sound_card.played()[mark - HEAR_RATE :], ["clock running", "music off"])
        assert "GPIO24 1" in table.pins
        table.type("play the music")
        until(lambda: likeness(song, sound_card.played()[-HEAR_RATE:] + 1e-9) > 0.9, what="Vera's song")


def test_it_hears_over_its_own_song_ignores_the_lyrics_and_can_be_interrupted(tmp_path, sound_card):
    lyrics = [voices.speak("awb", line) for line in ("Maestro, end scene.", "Start showdown.", "Burn staccato.")]
    gentle = room.music(10 * HEAR_RATE, 2, [voices.speak("awb", "The night is long and the rain comes down.")])
    give_vera(tmp_path, [*gentle, *room.music(50 * HEAR_RATE, 1, lyrics)])
    (tmp_path / "settings.toml").write_text("[sound]\nmusic_volume = 8")
    sound_card.echo()
    with Live(tmp_path, *NEW, card=sound_card) as table:
        table.wait_for_silence()
        table.type("Vera directs")
        table.type("start scene")
        mark = len(sound_card.played())
        until(lambda: len(sound_card.played()) > mark + 24 * HEAR_RATE, what="the lyrics")
        assert len(table.replies) == 2, "it obeyed its own voice or song"

        assert table.say("Maestro, who is the director?")["said"] == "Vera directs."
        table.type("stop the music")
        table.tries.lines += 1
        while True:  # live sound is never the same twice
            table.type("what scene is this")
            mark = len(sound_card.played())
            said = (table.speak("Maestro, pause the clock.") or {}).get("said", "")
            if said.startswith("Clock paused"):
                break
            table.tries.once_more("pause the clock")
        table.wait_for_silence()
    heard = which_is_said(sound_card.played()[mark:], ["scene one", "everyone", "one desire", "clock paused"])
    assert "paused" in heard
    assert "desire" not in heard
