"""Maestro: the part that knows the games and the people at the table."""

import plumbing.old_names
import plumbing.privacy  # noqa: F401
