"""Measure each method on the known works."""
