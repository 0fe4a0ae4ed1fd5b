"""Derive the table of Federalist counts that ships in the package.

Usage: python case_studies/federalist_counts.py MANIFEST

MANIFEST lists the 85 papers of Project Gutenberg's text 1404, each cut from after the salutation
to before the signature, without footnotes. The table keeps counts per 100 words, not word order.
"""

import sys
from pathlib import Path

import bayesattrib

TABLE = Path(__file__).parents[1] / "bayesattrib/data/federalist.csv.xz"

if __name__ == "__main__":
    bayesattrib.write_counts(bayesattrib.as_counts(sys.argv[1])[1], TABLE)
