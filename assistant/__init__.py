"""Maestro: the part that knows the games and the people at the table."""
