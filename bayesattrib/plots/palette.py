"""The colours that the report and its plots share. Colour-blind readers can tell them apart."""

BEST, RIVAL, STRANGER = "#1f5f99", "#d9822b", "#b4b9bf"
CANDIDATES = (BEST, RIVAL, "#2a9d7c", "#b5559b", "#56b4e9", "#222222")
