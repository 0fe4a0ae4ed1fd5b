"""The streams of evidence: one file each, listed in `registry.py`."""
