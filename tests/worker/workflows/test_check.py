"""`copydesk.check`: a text that copydesk did not write, against the library and its own links."""

import json
import re
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk_core.base.errors import BadInput, JobFailure
from copydesk_core.content.inputs import CHECK, CHECK_NO_MODEL, MAX_CHECKED_CHARACTERS, parse_job
from copydesk_worker import testing
from copydesk_worker.workflows.check.report import NO_EVIDENCE
from testbed.team import judge, sentences, team

MILL = "One stone mill makes 30 grams of matcha powder in an hour."
SHADE = "Growers cover the tea bushes for three weeks before the spring harvest."
LIBRARY = {"mill_notes.md": f"# Mills\n\n{MILL}", "shade.md": SHADE}
PAGE, OTHER = "https://tea.example/mill", "https://other.example/mill"
PAGES = {PAGE: MILL, OTHER: MILL.replace("30", "90")}


def free(text, documents=LIBRARY, pages=None, **fields):
    job = testing.run_workflow(CHECK_NO_MODEL, {"text": text, **fields}, documents=documents, pages=pages)
    assert (job.state, job.requests) == ("done", [])
    return job.result


def reviewed(fields, documents=LIBRARY, **answers):
    script, job = team(**answers), testing.OfflineJob()

    def model():
        while True:
            prompt = job.requests[-1]["messages"][-1]["content"]
            yield script(SimpleNamespace(prompt=prompt, role=re.search(r"(?m)^You are (?:the|a) (\w+)", prompt)[1]))

    with patch.object(testing, "OfflineJob", lambda: job):
        return testing.run_workflow(CHECK, fields, model=model(), documents=documents, profile={"hold": "all"})


def verdicts(result):
    """Each claim as it was written, with its verdict and its sources."""
    return [
        (
            result["markdown"][claim["start"] : claim["end"]],
            claim["verdict"],
            [result["sources"][place]["source"] for place in claim["evidence"]],
        )
        for claim in result["review"]["claims"]
    ]


def test_each_sentence_is_checked_against_the_evidence_found_for_it():
    wrong, invented = "A stone mill makes 90 grams of powder in an hour.", "Penguins invented the bicycle."
    text = f"  {SHADE} {wrong}\r\n\r\n{invented} Why not?\r\n"
    result = free(text)
    assert result["markdown"] == text
    assert verdicts(result) == [
        (SHADE, "not_checked", ["shade.md"]),
        (wrong, "unsupported", ["mill_notes.md"]),
        (invented, "doubtful", []),
        ("Why not?", "not_checked", []),
    ]
    assert [claim["reason"] for claim in result["review"]["claims"][2:]] == [NO_EVIDENCE] * 2
    assert (result["review"]["approved"], len(result["review"]["findings"])) == (False, 2)


def test_chinese():
    documents = {"磨.md": "一台石磨每小时只能磨出30克抹茶粉。", "茶园.md": "春茶采摘前，茶农会给茶树遮阴三周。"}
    result = free("茶农在春茶采摘前给茶树遮阴三周。石磨每小时能磨出90克抹茶粉。企鹅发明了自行车。", documents)
    assert [each[1:] for each in verdicts(result)] == [
        ("not_checked", ["茶园.md"]),
        ("unsupported", ["磨.md"]),
        ("doubtful", []),
    ]


@pytest.mark.parametrize(
    ("sentence", "rest"),
    [
        (f"[A stone mill]({PAGE}) makes 90 grams of powder in an hour.", ""),
        (f'A stone mill makes 90 grams of powder [in an hour]({PAGE}#speed "Mills").', ""),
        ("A [stone mill][m] makes 90 grams of powder in an hour.", f"[M]: {PAGE}"),
        ("A [stone mill] makes 90 grams of powder in an hour.", f"[stone mill]: <{PAGE}>"),
        (f"A stone mill makes 90 grams of powder in an hour ({PAGE}).", ""),
        (f"A stone mill makes 90 grams of powder in an hour <{PAGE}>.", ""),
        (f"A stone mill makes 90 grams of powder in an hour.[[7]]({PAGE})", ""),
        ("A stone mill makes 90 grams of powder in an hour [7].", f"## References\n\n[7] [Mills]({PAGE}), 2020"),
        ("A stone mill makes 90 grams of powder in an hour [7].", f"[7]: {PAGE}"),
        ("A stone mill makes 90 grams of powder in an hour [7, 8].", f"**Sources**\n\n7. Mills. {PAGE}\n8. A book"),
        ("A stone mill makes 90 grams of powder in an hour.[^mill]", f"[^mill]: See {PAGE}."),
        ("石磨每小时能磨出90克抹茶粉[7]。", f"## 参考资料\n\n[7] 石磨：{PAGE}"),
    ],
)
def test_a_sentence_answers_to_its_own_link_though_another_source_agrees_with_it(sentence, rest):
    text = f"---\ntitle: Mills of 1850\n---\n\n<!-- Ask about 1851. -->\n\n{sentence}\n\n{rest}\n"
    result = free(text, {"other.md": PAGES[OTHER]}, PAGES)
    assert (result["markdown"], verdicts(result)) == (text, [(sentence, "unsupported", [PAGE])])
    assert result["sources"][0]["number"] == (7 if "7" in sentence else 1)


def test_any_link_serves_any_sentence_and_a_dead_one_is_reported():
    dead = "https://gone.example/"
    result = free(f"{MILL}\n\n[{SHADE}]({dead})\n\n## Links\n\n- [Mills]({PAGE})", {"shade.md": SHADE}, PAGES)
    assert [each[1:] for each in verdicts(result)] == [("not_checked", [PAGE]), ("not_checked", ["shade.md"])]
    assert result["review"]["notes"][0].startswith(f"The link {dead} could not be read")


def test_a_text_is_never_its_own_evidence():
    text = f"# Penguins\n\nPenguins invented the [bicycle]({PAGE}) in Antarctica. They race it every winter."
    copies = {"copy.md": text.replace(f"[bicycle]({PAGE})", "bicycle"), "old/post.md": text.replace("winter", "May")}
    result = free(text, copies, {PAGE: text}, name="post.md")
    assert ([each[1] for each in verdicts(result)[:2]], result["sources"]) == (["doubtful"] * 2, [])
    page = testing.run_workflow(CHECK_NO_MODEL, {"url": PAGE}, pages={PAGE: text}, documents={PAGE: f"{text} Often."})
    assert (page.result["title"], page.result["sources"]) == ("Penguins", [])
    # A changed copy of a source is checked against that source.
    assert verdicts(free(MILL.replace("30", "31"), {"a.md": MILL}))[0][1:] == ("unsupported", ["a.md"])


def test_tables_headings_and_code_are_checked_in_their_places_and_a_file_may_be_named():
    code = "```sh\nmillctl grind --force-overwrite\n```"
    row = "| stone mill | 90 grams of powder in an hour |"
    text = (
        f"# Mills\n\nStart it with `millctl grind`, as in mill_notes.md.\n\n{code}\n\n| Mill | Makes |\n|-|-|\n{row}\n"
    )
    documents = {"mill_notes.md": f"{MILL}\n\nStart it with `millctl grind`. These notes are in mill_notes.md."}
    result = free(text, documents)
    assert [each[0] for each in verdicts(result) if each[1] == "unsupported"] == [row, code]
    assert [claim.get("kind") for claim in result["review"]["claims"]] == [None, None, "title", "code", "heading"]


def test_with_a_model_a_supported_sentence_has_its_proof_and_nothing_is_held():
    job = reviewed(
        {"text": f"{MILL} {SHADE}\n\nEnjoy your matcha powder."}, reviewer=[judge(bushes="No.", Enjoy="No.")]
    )
    first, second, _ = job.result["review"]["claims"]
    (proof,) = first["proof"]
    assert job.result["sources"][proof["source"]]["text"][proof["start"] : proof["end"]] == MILL.rstrip(".")
    assert (job.state, job.posts, first["verdict"], second["verdict"]) == ("done", [], "supported", "unsupported")
    assert job.steps == ["evidence", "checks", "reviewer", "report"]


def test_found_evidence_does_not_make_a_fact_of_advice():
    def no_claim(call):
        return json.dumps(dict.fromkeys(sentences(call), "no_claim"))

    job = reviewed({"text": "Enjoy your matcha powder."}, reviewer=[no_claim])
    assert (job.result["review"]["claims"][0]["verdict"], job.result["review"]["approved"]) == ("no_claim", True)


def test_what_code_still_doubts_gets_the_second_look():
    job = reviewed(
        {"text": "Growers near Uji cover the tea bushes."},
        {"a.md": "Growers cover the tea bushes."},
        checker=["{}"],
    )
    assert (job.steps[2:], job.result["review"]["claims"][0]["verdict"]) == (
        ["reviewer", "second_look", "report"],
        "doubtful",
    )


def test_given_passages_are_all_the_evidence():
    job = reviewed({"text": f"{SHADE}[2] {MILL}[2] {MILL}[3]", "passages": [MILL, SHADE]})
    assert [each[1:] for each in verdicts(job.result)] == [
        ("supported", ["passages[1]"]),
        ("unsupported", ["passages[1]"]),
        ("unsupported", []),
    ]


def test_a_long_text_goes_in_parts():
    said = [f"Stone mill number {number} makes matcha powder in an hour." for number in range(100, 400)]
    text = "\n\n".join(f"[{each[:10]}](#mill){each[10:]}" for each in said)
    job = reviewed({"text": text}, {"mills.md": "\n\n".join([*said, SHADE])})
    assert [each[:2] for each in verdicts(job.result)] == [(each, "supported") for each in text.split("\n\n")]
    assert job.steps.count("reviewer") > 1


PIECES = [
    "[",
    "]",
    "(",
    ")",
    "[1]",
    "[^a]",
    ": ",
    PAGE,
    MILL,
    " ",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "|",
    "`",
    "```",
    "!",
    "茶。",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join).filter(str.strip))
def test_any_text_gets_a_report_with_claims_inside_it(text):
    result = free(text, pages=PAGES)
    assert all(0 <= claim["start"] < claim["end"] <= len(text) for claim in result["review"]["claims"])


def test_bad_input():
    for fields in ({}, {"text": " "}, {"text": "Tea.", "url": PAGE}):
        with pytest.raises(BadInput, match="give either a `text`"):
            parse_job({"workflow": CHECK, **fields})
    with pytest.raises(BadInput, match="80000"):
        parse_job({"workflow": CHECK, "text": "a" * (MAX_CHECKED_CHARACTERS + 1)})
    assert parse_job({"workflow": CHECK, "text": "茶" * MAX_CHECKED_CHARACTERS})
    with pytest.raises(JobFailure, match="could not be read"):
        testing.run_workflow(CHECK, {"url": PAGE})
    with pytest.raises(JobFailure, match="takes at most 80,000"):
        testing.run_workflow(CHECK, {"url": PAGE}, pages={PAGE: f"{MILL}\n\n" * 1500})
