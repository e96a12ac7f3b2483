"""Trains the classifiers that find the meaning of free speech."""
