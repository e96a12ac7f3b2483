"""The buzzer, lights and button. Knows no game."""

import plumbing.old_names
import plumbing.privacy  # noqa: F401
