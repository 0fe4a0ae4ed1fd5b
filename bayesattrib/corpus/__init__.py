"""Stage 1: read the declared texts."""
