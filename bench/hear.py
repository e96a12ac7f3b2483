"""The parts of bench/hearing."""

import argparse

from bench import commands, people, roll_call, set_up, story

parser = argparse.ArgumentParser(prog="bench/hearing", description="How well Maestro hears, beside stock Vosk.")
parser.add_argument(
    "parts", nargs="*", metavar="macguffin|muse|roll-call|set-up|story|people", help="All of them by default."
)
parser.add_argument("--half", choices=["tuning", "reporting"], default="reporting", help="Tune on the tuning half.")
parser.add_argument("--count", type=int, default=64, help="Commands at each table, in each condition.")
parser.add_argument("--minutes", type=float, default=180, help="Of narration.")
options = parser.parse_args()
parts = {
    "macguffin": lambda: commands.run(options.half, options.count),
    "muse": lambda: commands.run(options.half, options.count // 2, "muse"),
    "roll-call": lambda: roll_call.run(options.half, options.count),
    "set-up": lambda: set_up.run(options.half, options.count // 2),
    "story": lambda: story.run(options.half, options.minutes),
    "people": people.run,
}
for part in options.parts or parts:
    parts.get(part, lambda: parser.error(f"the parts are {', '.join(parts)}"))()
