"""The parts of bench/hearing."""

import argparse

from bench import (
    an4,
    commands,
    dictation,
    new_grammars,
    own_words,
    people,
    recordings,
    roll_call,
    room,
    soundtrack,
    story,
)

BANDS = {"blues": room.blues_band, "soundtrack": soundtrack.band, "loop": soundtrack.loop}

parser = argparse.ArgumentParser(prog="bench/hearing", description="How well Maestro hears, beside stock Vosk.")
parser.add_argument(
    "parts",
    nargs="*",
    metavar="macguffin|muse|own-words|dictation|roll-call|story|people|an4|grammars",
    help="All of them by default.",
)
parser.add_argument("--half", choices=["tuning", "reporting"], default="reporting", help="Tune on the tuning half.")
parser.add_argument("--count", type=int, default=64, help="Commands at each table, in each condition.")
parser.add_argument("--minutes", type=float, default=180, help="Of narration.")
parser.add_argument("--condition", choices=recordings.CONDITIONS, action="append", help="Only this one. Repeatable.")
parser.add_argument("--music", choices=BANDS, default="blues", help="What plays in the conditions with music.")
options = parser.parse_args()
half, count = options.half, options.count
room_is = {"band": BANDS[options.music], **({"conditions": options.condition} if options.condition else {})}
parts = {
    "macguffin": lambda: commands.run(half, count, **room_is),
    "muse": lambda: commands.run(half, count // 2, "muse", **room_is),
    "own-words": lambda: own_words.run(half, count, **room_is),
    "dictation": lambda: dictation.run(half, **room_is),
    "roll-call": lambda: roll_call.run(half, count // 2, **room_is),
    "story": lambda: story.run(half, options.minutes),
    "people": people.run,
    "an4": an4.run,
    "grammars": new_grammars.run,
}
for part in options.parts or parts:
    parts.get(part, lambda: parser.error(f"the parts are {', '.join(parts)}"))()
