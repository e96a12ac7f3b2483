"""Reads a photograph or a scan: finds the staffs, cuts each out straight, and has a small network find the ink."""
