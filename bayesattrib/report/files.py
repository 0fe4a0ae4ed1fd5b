"""The files of an attribution."""

from pathlib import Path

from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.storage import save_fit
from bayesattrib.output import staged, write_csv


def write_results(result: Attribution, out: str | Path) -> None:
    """Write every file of a result into a folder: all of them, or on failure none."""
    with staged(Path(out)) as folder:
        write_csv(result.table, folder / "attribution.csv")
        write_csv(result.summary.reset_index(), folder / "summary.csv")
        write_csv(result.streams.reset_index(), folder / "streams.csv")
        write_csv(result.evidence, folder / "evidence.csv")
        save_fit(result.calibrated, folder / "posterior.nc")
