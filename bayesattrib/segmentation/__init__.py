"""Stage: follow the hands along a text."""
