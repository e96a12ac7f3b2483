"""Sound in and out. Knows no game."""
