"""Stage 2: count their terms."""
