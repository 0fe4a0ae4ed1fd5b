"""Tables as Markdown and LaTeX, in which whatever a user wrote stays text."""

import re

from bayesattrib.report.tables import Table

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$@^{}]|:(?=//)|(?<=www)\.")
LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # at the start of a row, \\ would take them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "−": "$-$"}
)
LONG_CELL = 60  # characters, beyond which a LaTeX column wraps


def as_markdown(table: Table) -> str:
    """A pipe table."""

    def line(cells: list[str]) -> str:
        safe = (MARKDOWN_SIGNS.sub(r"\\\g<0>", CONTROL.sub(" ", cell)) for cell in cells)
        return f"| {' | '.join(safe)} |"

    rule = line(["--:" if numeric else ":--" for numeric in table.numeric])
    return "\n".join([line(table.headings), rule, *map(line, table.rows)]) + "\n"


def as_latex(table: Table) -> str:
    """A `longtable` with the rules of `booktabs`."""

    def line(cells: list[str]) -> str:
        return " & ".join(CONTROL.sub(" ", cell).translate(LATEX) for cell in cells) + r" \\"

    widths = [max(map(len, column)) for column in zip(*table.rows, strict=True)]
    columns = "".join(
        "r" if numeric else r"p{0.45\linewidth}" if width > LONG_CELL else "l"
        for numeric, width in zip(table.numeric, widths, strict=True)
    )
    head = [rf"\begin{{longtable}}{{{columns}}}", r"\toprule", line(table.headings), r"\midrule"]
    rows = [r"\endhead", *map(line, table.rows), r"\bottomrule", r"\end{longtable}"]
    return "\n".join(head + rows) + "\n"
