"""Stage: the posterior predictive density of a new text."""
