"""Fit a model to the known texts, and keep its posterior."""
