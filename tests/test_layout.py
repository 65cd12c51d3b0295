"""The tests and the benchmarks meet only in `testbed/`."""

import re

import pytest

from testbed.servers import REPOSITORY


@pytest.mark.parametrize(("folder", "other"), [("tests", "bench"), ("bench", "tests"), ("testbed", "(bench|tests)")])
def test_a_folder_imports_nothing_from_another(folder, other):
    # In quotes, it is a plug-in for a worker or a module for `python -m`.
    naming = re.compile(rf"""^\s*(from|import) {other}\b|["',]{other}\.\w""", re.MULTILINE)
    files = list((REPOSITORY / folder).rglob("*.py"))
    assert files
    assert [str(file) for file in files if naming.search(file.read_text())] == []
