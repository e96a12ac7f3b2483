"""The phones: a page for each seat, served on the home network."""
