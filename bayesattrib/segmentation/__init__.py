"""Follow the hands along a text."""
