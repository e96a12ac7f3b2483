"""Threads, devices and time: what keeps a table running."""
