"""Proof and doubts, on the page of a check."""

import re

from copydesk_core.content.inputs import CHECK, CHECK_NO_MODEL

TEXT = "# Matcha <b>\n\nMatcha is ground between stones. Penguins invented the bicycle."


def test_a_proof_is_marked_and_a_report_cannot_be_published(api, editor, settled):
    (job,) = settled({"workflow": CHECK, "text": "Matcha is ground between stones."})
    page = editor.read(f"/jobs/{job.id}")
    assert re.findall("<mark>(.*?)</mark>", page) == ["Matcha is ground between stones"]
    assert ('class="closest"' in page, 'data-opens="publish"' in page.partition("<dialog")[0]) == (False, False)


def test_a_guess_is_not_shown_as_proof_and_a_doubt_has_its_label(api, editor, settled):
    (job,) = settled({"workflow": CHECK_NO_MODEL, "text": TEXT})
    page = editor.read(f"/jobs/{job.id}")
    assert ("<mark>" in page, "Matcha <b>" in page, "That is not proof." in page) == (False, False, True)
    assert re.findall(r"data-doubtful>(.*?)<", page) == ["Penguins invented the bicycle."]
    assert '<span class="dot doubtful">Doubtful 1</span>' in page
