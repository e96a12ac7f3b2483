"""Child processes that never outlive Maestro."""

from collections.abc import Sequence
from os import PathLike


def tied(command: Sequence[str | PathLike[str]]) -> list[str | PathLike[str]]:
    """The same command, to be killed by the kernel as soon as the thread that starts it is gone, however it went."""
    return ["setpriv", "--pdeathsig", "KILL", "--", *command]
