import json
import subprocess
from random import Random

import pytest

from tests.rig import MAESTRO, SHARED, complaint, json_lines, maestro, needs_shared

NEW = ("--game", "macguffin", "--players", "Mickey,Vera,Otto")


def test_typed_play_prints_one_line_to_start_and_one_for_each_command(tmp_path):
    typed = "Vera directs\r\n\r\nnonsense\r\npens down\r\nnew game"
    lines = json_lines(maestro("play", *NEW, "--data", tmp_path, "--typed", "--json", typed=typed))
    assert [line["status"] for line in lines] == ["notice", "done", "unknown", "refused", "asked"]
    assert [line["heard"] for line in lines[:2]] == [None, "Vera directs"]
    assert lines[-1]["state"]["director"] == "Vera"


def test_with_no_sound_device_it_says_so_once_and_takes_the_keyboard(tmp_path):
    (tmp_path / "settings.toml").write_text("[phones]\nserve = false")
    run = maestro(*NEW, "--data", tmp_path, typed="Vera directs\n")
    assert run.returncode == 0
    assert run.stdout.count("No microphone") == 1
    assert "Vera directs." in run.stdout


def test_hear_typed():
    lines = json_lines(maestro("hear", *NEW, "--typed", typed="end scene\nfinish the scene\nundo\nit was raining\n"))
    first, same, other, story = (line["command"] for line in lines)
    assert first == same != other
    assert story is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --game chess --players A,B", "no game 'chess'"),
        ("play --game macguffin --players Vera", "2 to 6 players"),
        ("play --game macguffin --players Vera,vera", "same name"),
        ("play --game macguffin --players A,B --input none.wav", "none.wav"),
        ("play --game macguffin --players A,B --song A=none.mp3", "none.mp3"),
        ("play --typed --output a.wav", "--output goes with --input"),
        ("hear --game macguffin --players A,B", "a recording or --typed"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, cause, tmp_path):
    assert cause in complaint(maestro(*arguments.split(), cwd=tmp_path))


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_no_answered_command(tmp_path, seed):
    command = [MAESTRO, "play", *NEW, "--data", tmp_path, "--typed", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        game.stdin.write("Vera directs\nstart scene\n" + "".join(f"set Otto's desire to {n}\n" for n in range(100)))
        game.stdin.flush()
        answered = [game.stdout.readline() for _ in range(Random(seed).randrange(4, 60))]
        game.kill()
        answered += [line for line in game.stdout if line.endswith("\n")]
    last = json.loads(answered[-1])["state"]["players"]["Otto"]["desire"]
    state = json_lines(maestro("--data", tmp_path, "--typed", "--json"))[0]["state"]
    assert state["players"]["Otto"]["desire"] in (last, last + 1)
    assert state["clock"]["running"] is False
    assert state["clock"]["left"] > 540


@needs_shared
@pytest.mark.parametrize("transcript", sorted(SHARED.glob("games/*.jsonl")), ids=lambda path: path.stem)
def test_transcript(transcript):
    run = subprocess.run([SHARED / "tools/replay", MAESTRO, transcript], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
