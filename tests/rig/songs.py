"""Songs as phones and shops save them, and an ear at the loudspeaker."""

import av
import numpy as np

from assistant.runtime.sound_output import SoundOutput
from audio.pcm import PLAY_RATE
from audio.synthesis import mime

TUNE = 'X:1\nT:Night Owl\nM:4/4\nL:1/4\nQ:1/4=120\nK:G\n"G"G A B d|"C"e d c A|"D7"F A d c|"G"B A G2|\n'


def encode(path, sound, container, codec, **tags):
    """`sound` is at the loudspeaker's rate."""
    with av.open(str(path), "w", format=container) as file:
        file.metadata.update(tags)
        stream = file.add_stream(codec, PLAY_RATE, {"strict": "experimental"}, layout="stereo", bit_rate=96_000)
        frame = av.AudioFrame.from_ndarray(np.stack([sound] * 2).astype(np.float32), "fltp", "stereo")
        frame.sample_rate, frame.pts = PLAY_RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def with_sound(game):
    game.app.sound_output = SoundOutput(mime, "Maestro", live=False)
    return game


def listen(game, seconds):
    played = []
    for _ in range(round(seconds * 10)):
        game.app.pass_time(0.1)
        played.append(game.app.sound_output.mixer.render(PLAY_RATE // 10)[0])
    return np.concatenate(played)
