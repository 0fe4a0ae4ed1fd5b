"""Derive the tables of Federalist counts: the one in the package, and the external samples'.

Usage: python case_studies/federalist_counts.py FOLDER

FOLDER's `corpus.csv` lists the 85 papers of Project Gutenberg's text 1404, each cut from after the
salutation to before the signature, without footnotes. Its `corpus_with_external.csv` adds Allen
Riddell's scans of Madison's other writings. The tables keep counts per 100 words, not word order.
"""

import sys
from pathlib import Path

import bayesattrib
from bayesattrib import Counts
from bayesattrib.attribution.attribute import FEDERALIST

EXTERNAL = Path(__file__).parent / "federalist" / "external_madison.csv.xz"


def count_folder(folder: Path) -> tuple[Counts, Counts]:
    """The papers, and the external samples counted in the same way."""
    papers = bayesattrib.as_counts(folder / "corpus.csv")[1]
    manifest = folder / "corpus_with_external.csv"
    both = bayesattrib.as_counts(manifest, pair_tokens=papers.pair_tokens)[1]
    return papers, both.select(~both.documents.index.isin(papers.documents.index))


if __name__ == "__main__":
    for counts, path in zip(count_folder(Path(sys.argv[1])), (FEDERALIST, EXTERNAL), strict=True):
        bayesattrib.write_counts(counts, path)
