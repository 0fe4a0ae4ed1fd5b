"""The files of an attribution."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from bayesattrib.attribution.result import Attribution
from bayesattrib.attribution.storage import save_fit
from bayesattrib.checks.run import BUDGETS, run_checks
from bayesattrib.errors import require_one_of
from bayesattrib.output import staged, write_csv, write_page
from bayesattrib.report.reading.view import hands_along, reading_page, texts_to_read
from bayesattrib.report.report import Report, report_of
from bayesattrib.segmentation.tables import Hands
from bayesattrib.workers import side_by_side

NO_REPORT, READING = "none", "reading.html"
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
    reading: str = "default",
    streams: Mapping[str, str] | None = None,
    confounds: Mapping[str, str] | None = None,
) -> Report | None:
    """Write every file of a result into a folder: all of them, or on failure none.

    Parameters
    ----------
    checks, streams, confounds
        As for `build_report`. With `checks="none"` no report is written, and one that an earlier
        run left in the folder is removed, because it would not match.
    reading
        Which texts go into reading.html: "all", "none", or by default those of `reading_view`.

    Returns
    -------
    The report that was written, if any.
    """
    require_one_of("choice of checks", checks, [*BUDGETS, NO_REPORT])
    texts = texts_to_read(result, "none" if checks == NO_REPORT else reading)

    def write_report(hands: Mapping[str, Hands]) -> Report:
        report = report_of(result, run_checks(result, checks, hands), checks, streams, confounds)
        for name, render in REPORT_FILES.items():
            write_page(render(report), folder / name)
        return report

    def write_reading(hands: Mapping[str, Hands]) -> None:
        write_page(reading_page(result, texts, hands), folder / READING)

    def write_pages() -> Report | None:
        if checks == NO_REPORT:
            return None
        hands = hands_along(result, texts)
        pages = [write_report, write_reading] if texts else [write_report]
        return side_by_side([partial(write, hands) for write in pages], local=True)[0]

    with staged(Path(out)) as folder:
        report, _ = side_by_side([write_pages, partial(write_data, result, folder)], local=True)
    for stale in [*(() if report else REPORT_FILES), *(() if texts else [READING])]:
        (Path(out) / stale).unlink(missing_ok=True)
    return report


def write_data(result: Attribution, folder: Path) -> None:
    """The tables and the fit."""
    write_csv(result.table, folder / "attribution.csv")
    write_csv(result.summary.reset_index(), folder / "summary.csv")
    write_csv(result.streams.reset_index(), folder / "streams.csv")
    write_csv(result.evidence, folder / "evidence.csv")
    save_fit(result, folder / "posterior.nc")
