"""Measures the real server over loopback. `make bench` runs it."""
