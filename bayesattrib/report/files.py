"""The files of an attribution."""

from collections.abc import Callable, Mapping
from pathlib import Path

from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.storage import save_fit
from bayesattrib.output import staged, write_csv
from bayesattrib.report.report import Report, build_report

NO_REPORT = "none"
REPORT_FILES: dict[str, Callable[[Report], str]] = {
    "report.html": Report.to_html,
    "result.json": Report.to_json,
    "tables.md": Report.to_markdown,
    "tables.tex": Report.to_latex,
}


def write_results(
    result: Attribution,
    out: str | Path,
    checks: str = "default",
    *,
    streams: Mapping[str, str] | None = None,
    confounds: Mapping[str, str] | None = None,
) -> Report | None:
    """Write every file of a result into a folder: all of them, or on failure none.

    Parameters
    ----------
    checks, streams, confounds
        As for `build_report`. With `checks="none"` no report is written, and one that an earlier
        run left in the folder is removed, because it would not match.

    Returns
    -------
    The report that was written, if any.
    """
    report = None
    with staged(Path(out)) as folder:
        write_csv(result.table, folder / "attribution.csv")
        write_csv(result.summary.reset_index(), folder / "summary.csv")
        write_csv(result.streams.reset_index(), folder / "streams.csv")
        write_csv(result.evidence, folder / "evidence.csv")
        save_fit(result, folder / "posterior.nc")
        if checks != NO_REPORT:
            report = build_report(result, checks, streams=streams, confounds=confounds)
            for name, render in REPORT_FILES.items():
                (folder / name).write_text(render(report), "utf-8", "backslashreplace")
    if report is None:
        for name in REPORT_FILES:
            (Path(out) / name).unlink(missing_ok=True)
    return report
