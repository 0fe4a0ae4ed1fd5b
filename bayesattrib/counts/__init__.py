"""Count their terms."""
