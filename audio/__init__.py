"""Sound in and out. Knows no game."""

import plumbing.old_names  # noqa: F401
