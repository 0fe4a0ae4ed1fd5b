"""Stage 4: describe a word-rate model in PyMC."""
