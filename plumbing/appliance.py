"""What tells the installed service from a program that someone has started by hand."""

import grp
import os
import pwd
from contextlib import suppress
from pathlib import Path

DATA = Path("/var/lib/maestro")
"""The system service's folder. scripts/install lets the owner in, through a group."""


def is_service() -> bool:
    """Only the installed units set this."""
    return bool(os.environ.get("MAESTRO_APPLIANCE"))


def needs_fresh_login() -> bool:
    """Whether this user has been put in the service's group since logging in."""
    with suppress(KeyError):
        group = grp.getgrnam("maestro")
        return pwd.getpwuid(os.getuid()).pw_name in group.gr_mem and group.gr_gid not in os.getgroups()
    return False
