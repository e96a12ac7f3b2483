"""Runs each story on each release, and prints a line for each check. A story ends at its first failure."""

import sys
import time
from collections.abc import Callable, Sequence

from bench.guest import evening, image, installing
from bench.guest.machine import Failed, Machine
from bench.guest.table import Table

RELEASES = ("bookworm", "trixie")
STORIES = {"afresh": (*installing.AFRESH, *evening.CHECKS), "upgrade": (*installing.UPGRADE, *evening.CHECKS)}


def live_through(release: str, story: str, checks: Sequence[Callable[[Table], None]]) -> bool:
    built = image.build(release)
    table = Table(Machine(built, built / story))
    print(f"== {release}, {story}. Logs and screenshots are in {table.machine.folder}", flush=True)
    try:
        for check in checks:
            began, name = time.monotonic(), check.__name__.replace("_", " ")
            check(table)
            print(f"ok     {name} ({time.monotonic() - began:.0f} s)", flush=True)
    except (Failed, EOFError) as failure:
        print(f"FAILED {name}: {failure}", flush=True)
        return False
    finally:
        table.machine.cut_power()
    print(f"Commands that had to be said twice: {table.repeats}", flush=True)
    return True


def main(names: Sequence[str]) -> bool:
    if unknown := set(names) - {*RELEASES, *STORIES}:
        sys.exit(f"The choices are {', '.join([*RELEASES, *STORIES])}, not {', '.join(unknown)}.")
    releases, stories = ([name for name in known if name in names] or known for known in (RELEASES, STORIES))
    passed = [live_through(release, story, STORIES[story]) for release in releases for story in stories]
    return all(passed)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
