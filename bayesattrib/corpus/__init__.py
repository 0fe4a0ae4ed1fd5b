"""Read the declared texts."""
