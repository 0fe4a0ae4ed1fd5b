"""Stage 7: give each disputed text its odds."""
