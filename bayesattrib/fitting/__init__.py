"""Stage 5: fit it, with the fast engine or NUTS."""
