import ast
from pathlib import Path

import bayesattrib

PIPELINE = [
    *(
        "errors",
        "output",
        "provenance",
        "workers",
        "corpus",
        "counts",
        "features",
        "comparison",
        "model",
    ),
    *("fitting", "validation", "attribution", "verification", "checks", "plots", "report", "cli"),
]


def test_imports_run_one_way_along_the_pipeline():
    root = Path(bayesattrib.__file__).parent
    backward = []
    for path in set(root.rglob("*.py")) - {root / "__init__.py"}:
        stage = PIPELINE.index(path.relative_to(root).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            parts = ((isinstance(node, ast.ImportFrom) and node.module) or "").split(".")
            if parts[0] == "bayesattrib" and PIPELINE.index(parts[1]) > stage:
                backward.append((path.name, node.module))
    assert not backward


def test_every_public_name_loads_and_is_documented():
    assert all(getattr(bayesattrib, name).__doc__ for name in bayesattrib.__all__)
