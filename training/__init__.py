"""Trains the picture reader's network on pages that it engraves itself. Run it with scripts/train-reader."""
