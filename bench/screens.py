"""How soon a lock shows on the other phones, and what their pictures and the table's screen cost."""

import os
import subprocess
import time
from statistics import median

from assistant.views.screen import TableScreen
from assistant.web.bridge import Bridge
from assistant.web.pairing import Pairing
from bench.processes import scratch
from hardware.screen import Screen
from tests.rig.live import Live
from tests.rig.macguffin import play_to
from tests.rig.phones import Phone, invitation
from tests.rig.sound_card import SoundCard, until
from tests.rig.typist import Typist

PLAYERS = ("Mickey", "Vera", "Otto", "Lola", "Felix", "Rita")


class _Timed(Phone):
    def on_picture(self, picture):
        super().on_picture({**picture, "arrived": time.monotonic()})


def locks() -> None:
    pins = {"GPIOZERO_PIN_FACTORY": "mock"}
    with SoundCard() as card, scratch() as folder, Live(folder, "--quick", "6", card=card, env=pins) as table:
        phones = [_Timed(*invitation(table), seat) for seat in (*PLAYERS, *[None] * 6)]
        for line in ("start scene", "end scene"):
            table.type(line)
        delays, plain = [], []
        for _ in range(30):
            until(lambda: all(not phone.pictures[-1]["state"]["locked"] for phone in phones))
            began = time.monotonic()
            phones[0].get("style.css")
            plain.append(time.monotonic() - began)
            began = time.monotonic()
            phones[1].say("line five")
            until(lambda: all(phone.pictures[-1]["state"]["locked"] for phone in phones))
            delays.append(max(phone.pictures[-1]["arrived"] for phone in phones) - began)
            table.type("undo")
    print(
        f"\nA lock reaches all of twelve clients in {median(delays) * 1000:.0f} ms, at worst {max(delays) * 1000:.0f}.",
        end=" ",
    )
    print(f"Baseline, fetching a file: {median(plain) * 1000:.0f} ms.")


def pictures() -> None:
    """What six phones cost the game's thread, late in a game and with every staff known."""
    with scratch() as folder:
        game = Typist(folder, "macguffin", PLAYERS)
        game.say("deal us sheets")
        play_to(game, "4.4").say("start scene; end scene")
        bridge = Bridge(game.app, Pairing(folder / "phones.json"), 0)
        for seat in PLAYERS:
            bridge.sit(seat, seat)
        costs = []
        for phones in (PLAYERS, ()):
            began = time.process_time()
            for _ in range(30):
                game.say("what's the score")
                bridge.refresh(game.app.snapshot)
                for phone in phones:
                    bridge.picture(phone)
            costs.append((time.process_time() - began) / 30 * 1000)
        game.stand_up()
    print(f"\nA command with six phones' pictures: {costs[0]:.0f} ms of CPU. Baseline, with none: {costs[1]:.0f} ms.")


def screen() -> None:
    """At 1920x1080 on a virtual X server, with a new reply every five seconds."""
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb, scratch() as folder:
        os.environ["DISPLAY"] = f":{xvfb.stdout.readline().strip()}"
        game, lit = Typist(folder, "macguffin", PLAYERS), Screen("full")
        game.say("Vera directs; start scene")
        costs = []
        for refresh in (TableScreen(lit).refresh, lambda _: None):
            refresh(game.app.snapshot)
            began = time.process_time()
            for tick in range(300):
                game.app.pass_time(0.05)
                if not tick % 100:
                    game.say("how much time is left")
                refresh(game.app.snapshot)
                time.sleep(0.05)
            costs.append((time.process_time() - began) / 15)
        lit.close()
        del os.environ["DISPLAY"]
        xvfb.terminate()
    print(f"\nThe loop with the screen: {costs[0]:.1%} of a core. Baseline, without: {costs[1]:.1%}.")
