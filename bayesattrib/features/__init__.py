"""Stage 3: choose features from the known texts."""
