"""The parts of bench/running."""

import argparse

from bench import endurance, growth, responses, scores, screens, stopping

PARTS = {
    "start": responses.start,
    "replies": responses.replies,
    "starved": responses.starved,
    "recovery": responses.recovery,
    "locks": screens.locks,
    "pictures": screens.pictures,
    "screen": screens.screen,
    "scores": scores.run,
    "stop": stopping.run,
    "growth": growth.run,
    "resume": endurance.resume,
    "kills": endurance.kills,
    "memory": endurance.memory,
}
parser = argparse.ArgumentParser(prog="bench/running", description="Each figure is printed beside its baseline.")
parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), help="All of them by default. Run on an idle machine.")
for part in parser.parse_args().parts or PARTS:
    PARTS.get(part, lambda: parser.error(f"the parts are {', '.join(PARTS)}"))()
