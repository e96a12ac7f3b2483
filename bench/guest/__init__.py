"""Maestro as an appliance, on a booted Debian guest."""
