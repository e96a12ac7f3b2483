"""A Pi's sound cards with no sound server, for the real PortAudio and ALSA. The default is the empty jack."""

import subprocess
from pathlib import Path

import numpy as np

JACK = {"id": "jack", "playback": 48_000}


class AlsaCards:
    def __init__(self, folder):
        self._folder = folder
        folder.mkdir()
        source = Path(__file__).with_name("alsa_card.c")
        build = ["gcc", "-w", "-shared", "-fPIC", "-DPIC", "-o", folder / "card.so", source, "-lasound"]
        subprocess.run(build, check=True)
        self.env = {"ALSA_CONFIG_PATH": str(folder / "alsa.conf")}

    def plug_in(self, **cards):
        """Each by its name, in place of those before: its `id`, `capture` and `playback` rates, and what it `hears`."""
        lines = [f'pcm_type.card.lib "{self._folder}/card.so"']
        for name, card in {"default": JACK, "bcm2835_Headphones": JACK, **cards}.items():
            fields = " ".join(f'{key} "{value}"' for key, value in {**card, "room": self._folder}.items())
            lines.append(f"pcm.{name} {{ type card {fields} }}")
        (self._folder / "next.conf").write_text("\n".join(lines))
        (self._folder / "next.conf").replace(self._folder / "alsa.conf")

    def in_use(self):
        """The card that each direction was last started on."""
        return dict(line.split() for line in (self._folder / "started").read_text().splitlines())

    def has_sounded(self, card):
        """Since this was last asked."""
        tape = self._folder / f"{card}.played"
        sounded = np.fromfile(tape, np.int16).any()
        tape.write_bytes(b"")
        return sounded
