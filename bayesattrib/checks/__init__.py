"""Assess what else could explain a result."""
