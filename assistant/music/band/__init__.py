"""The band: takes a tune, or makes one up, and arranges it bar by bar for the mood of the moment."""
