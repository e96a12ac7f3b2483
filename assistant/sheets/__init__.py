"""Scores as characters: reading their ink, engraving and printing them, and playing them."""
