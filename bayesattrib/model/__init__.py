"""Describe a word-rate model in PyMC."""
