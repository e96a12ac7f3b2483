"""The real process on the virtual sound card, with Piper: how soon it starts, answers and recovers."""

import os
import signal
import sys
import threading
import time
from statistics import median

import numpy as np
import soundfile

from audio.pcm import HEAR_RATE
from bench import room, voices
from bench.processes import family, megabytes, scratch, timed
from tests.rig import MAESTRO, VOSK_MODEL
from tests.rig.ears import sine
from tests.rig.live import Live
from tests.rig.sound_card import SoundCard, until

NEW = ("--game", "macguffin", "--players", "Mickey,Vera,Otto")
MOCK_PINS = {"GPIOZERO_PIN_FACTORY": "mock"}
_SCENE = ("Vera directs", "start scene", "what's the score", "who is the director", "end scene", "pens down",
          "Mickey, line five, asset", "Vera, space two", "Otto, line one", "why", "undo")  # fmt: skip


def start() -> None:
    times = []
    with SoundCard() as card:
        for _ in range(4):
            with scratch() as folder:
                began = time.monotonic()
                with Live(folder, *NEW, card=card, env=MOCK_PINS) as table:
                    times.append(table.arrivals[0] - began)
    bare = timed(sys.executable, "-c", f"import vosk; vosk.KaldiRecognizer(vosk.Model({str(VOSK_MODEL)!r}), 16000)")[0]
    print(f"\nStart to listening: {median(times):.2f} s. Baseline, loading Vosk alone: {bare:.2f} s.")
    with scratch() as folder:
        typed, python = timed(MAESTRO, *NEW, "--data", folder, "--typed"), timed(sys.executable, "-c", "import numpy")
    print(
        "Before any model: {:.2f} s, {:.0f} MB. Baseline, Python with numpy: {:.2f} s, {:.0f} MB.".format(
            *typed, *python
        )
    )


def replies() -> None:
    """From the decision's JSON line to the first sound at the loudspeaker. Typed, a reply cannot be made ahead."""
    delays: dict[str, list[float]] = {"spoken": [], "typed": []}
    with SoundCard() as card:
        for how, found in delays.items():
            with scratch() as folder, Live(folder, *NEW, card=card, env=MOCK_PINS) as table:
                table.type("stop the music")
                table.wait_for_silence()
                for line in _SCENE:
                    mark, ear = len(card.played()), []
                    (watch := threading.Thread(target=_first_sound, args=(card, mark, ear))).start()
                    table.say(f"Maestro, {line}.") if how == "spoken" else table.type(line)
                    watch.join()
                    found.append(ear[0] - table.arrivals[-1])
                    table.wait_for_silence(seconds=2)
                memory = sum(megabytes(pid, "VmHWM") for pid in family(table.process.pid))
    spoken, typed = (
        f"median {median(each) * 1000:.0f} ms, worst {max(each) * 1000:.0f} ms" for each in delays.values()
    )
    print(f"\nFirst sound of a reply: {spoken}. Baseline, typed: {typed}. Peak memory, all processes: {memory:.0f} MB.")


def _first_sound(card: SoundCard, mark: int, ear: list[float]) -> None:
    while np.abs(card.played(mark)).max(initial=0) < 0.005:
        time.sleep(0.004)
    ear.append(time.monotonic())


def starved() -> None:
    """The processes are stopped for 75 ms in every 100, as Linux's quota of a quarter core would at its worst."""
    print()
    for share in (1, 0.25):
        with SoundCard() as card, scratch() as folder:
            (folder / "songs").mkdir()
            soundfile.write(folder / "songs/Vera.wav", sine(100, 120, HEAR_RATE), HEAR_RATE)
            (folder / "settings.toml").write_text("[sound]\nvoice_volume = 1")
            with Live(folder, *NEW, card=card, env=MOCK_PINS) as table:
                for line in ("Vera directs", "start scene"):
                    table.type(line)
                time.sleep(14)
                done, mark = threading.Event(), len(card.played())
                (quota := threading.Thread(target=_ration, args=(family(table.process.pid), share, done))).start()
                for minutes in ("two", "three", "four", "five", "six", "seven", "eight", "nine"):
                    card.speak(room.from_a_seat(voices.speak("slt", "The rain came down on the city all night."), 1))
                    card.speak(room.from_a_seat(voices.speak("rms", f"Maestro, {minutes} more minutes."), 1))
                    time.sleep(1.5)
                played = card.played(mark)
                time.sleep(3)  # for the last decision
                done.set()
                quota.join()
                # The song is a pure tone, so a gap is a run of samples at nothing.
                gaps = int(
                    np.diff((np.convolve(np.abs(played), np.ones(40), "valid") < 1e-3).astype(int)).clip(0).sum()
                )
                heard = sum(reply["status"] == "done" for reply in table.replies[2:])
        print(f"{share:.0%} of a core: {heard} of 8 commands, {gaps} gaps in {len(played) / HEAR_RATE:.0f} s of music.")


def _ration(pids: list[int], share: float, done: threading.Event) -> None:
    for task in (int(task) for pid in pids for task in os.listdir(f"/proc/{pid}/task")):  # noqa: PTH208
        os.sched_setaffinity(task, {min(os.sched_getaffinity(0))})
    while share < 1 and not done.is_set():
        for signum, part in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
            for pid in pids:
                os.kill(pid, signum)
            time.sleep(0.1 * part)


def recovery() -> None:
    with SoundCard() as card, scratch() as folder, Live(folder, *NEW, card=card, env=MOCK_PINS) as table:
        times = []
        for round_ in range(1, 4):
            card.unplug()
            until(lambda n=round_: table.told("I've lost") == 2 * n)
            time.sleep(round_ * 0.7)
            card.plug_in()
            began = time.monotonic()
            until(lambda n=round_: table.told("is back") == 2 * n)
            times.append(time.monotonic() - began)
    print(f"\nBoth devices are back {max(times):.1f} s after the sound server, at worst. Baseline: it looks every 2 s.")
