"""The songs, and what should be playing."""
