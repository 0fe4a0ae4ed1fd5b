"""Stage 9: put results into words and pages."""
