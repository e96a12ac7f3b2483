"""In the guest: the air round a speakerphone, at the far end of ALSA's loopback card.

The speakerphone is an awkward one. It plays at 48 kHz, captures at 16, and has its microphone on the right channel.
What it plays goes on a tape and, softly, back to its microphone, with whatever is put in the file `speech`.
Once the file `CANCELLING` is there it cancels its own sound, which spares the host the cost of decoding that.
"""

import random
import subprocess
from array import array
from pathlib import Path

FOLDER = Path("/run/room")
CANCELLING = Path("/var/tmp/cancelling")
FRAMES = 640
ALSA = "-q -D hw:Speakerphone,1 -t raw -f S16_LE -c 2 --period-time=40000 --buffer-time=480000 -r"

loudspeaker = subprocess.Popen(f"arecord {ALSA} 48000".split(), stdout=subprocess.PIPE).stdout
microphone = subprocess.Popen(
    f"aplay --start-delay=160000 {ALSA} 16000".split(), stdin=subprocess.PIPE, bufsize=0
).stdin
hiss = array("h", random.Random(0).choices(range(-12, 13), k=FRAMES * 97))
speech, blocks = array("h"), 0
FOLDER.mkdir(exist_ok=True)
with (FOLDER / "tape").open("ab", buffering=0) as tape:
    while played := array("h", loudspeaker.read(FRAMES * 12))[::6]:
        tape.write(played)
        if (FOLDER / "speech").exists():
            speech.frombytes((FOLDER / "speech").read_bytes())
            (FOLDER / "speech").unlink()
        blocks += 1
        air = hiss[blocks % 97 * FRAMES :][:FRAMES]
        for sound, softer in (([] if CANCELLING.exists() else played, 4), (speech[:FRAMES], 2)):
            if any(sound):
                air[: len(sound)] = array("h", (a + b // softer for a, b in zip(air, sound, strict=False)))
        del speech[:FRAMES]
        stereo = array("h", bytes(FRAMES * 4))
        stereo[1::2] = air
        microphone.write(stereo)
