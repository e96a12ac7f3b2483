"""The buzzer, lights and button. Knows no game."""
