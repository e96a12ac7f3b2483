"""Muse, the card storytelling game by Jonathan Benn and Paul Taliesin."""
