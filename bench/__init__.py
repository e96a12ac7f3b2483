"""Benchmarks, and the simulated players and room that the tests share with them."""
