"""Write a folder of texts to practise on, from the Federalist counts that ship in the package.

Each paper has its true words and marks, shuffled within every 100 words. So the texts read as
nonsense, and only their word rates are real.
"""

import sys
from pathlib import Path

import numpy as np

import bayesattrib
from bayesattrib.attribution.attribute import FEDERALIST

DISPUTED = ("49", "55", "62")


def main(folder: Path) -> None:
    """A folder per author, and one of disputed papers."""
    counts, random = bayesattrib.as_counts(FEDERALIST)[1], np.random.default_rng(0)
    streams = [counts.streams[name] for name in ("words", "punctuation")]
    for span, author in zip(counts.spans().itertuples(), counts.documents.author, strict=True):
        if not author and not Path(span.text).stem.endswith(DISPUTED):
            continue
        lines = []
        for block in range(span.first, span.stop):
            rows = [(stream.terms, stream.blocks[[block]]) for stream in streams]
            tokens = [term for terms, row in rows for term in terms[row.indices].repeat(row.data)]
            lines.append(" ".join(random.permutation(sorted(tokens))))
        path = folder / (author or "disputed") / Path(span.text).name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
