"""The games. Each is pure, and meets the table only through `game.Game`."""
