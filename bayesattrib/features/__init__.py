"""Choose features from the known texts."""
