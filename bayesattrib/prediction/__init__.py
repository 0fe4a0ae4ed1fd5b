"""The posterior predictive density of a new text."""
