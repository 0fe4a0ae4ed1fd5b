"""Stage 8: assess what else could explain a result."""
