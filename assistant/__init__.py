"""Maestro: the part that knows the games and the people at the table."""

import plumbing.old_names  # noqa: F401
