"""Stage: measure each method on the known works."""
