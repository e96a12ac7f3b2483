"""The buzzer, lights and button. Knows no game."""

import plumbing.old_names  # noqa: F401
