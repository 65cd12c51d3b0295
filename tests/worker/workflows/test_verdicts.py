import pytest

from copydesk_worker.workflows.article import verdicts
from copydesk_worker.workflows.replies import ModelText

TEXTS = ["Matcha is whisked.", "Matcha is ground between stones.", "Matcha grows in the shade."]
# The reviewer was not shown the first.
SEEN = verdicts.Seen([{"text": text, "number": n} for n, text in enumerate(TEXTS, start=1)], ids=[2, 3], cited=[2, 3])


def judged(answer, cites=(2,), own=True):
    claim = {"cites": list(cites), "own": own, "passages": list(cites), "verdict": "not_checked", "reason": ""}
    claim = verdicts.judged(claim | {"text": "Matcha grows in the shade, and is ground between stones."}, answer, SEEN)
    return claim["verdict"], claim["passages"]


@pytest.mark.parametrize(
    "reply",
    [
        '{"1": "supported", "2": "unsupported: No."}',
        'Here you are:\n```json\n{"s1": "supported", "S2": "unsupported: No.",}\n```',
        '{"claims": {"1": {"verdict": "supported", "reason": "Yes."}, "2": "unsupported: No."}}',
        '[{"id": 1, "verdict": "supported"}, {"id": 2, "verdict": "unsupported", "reason": "No."}]',
        '{"verdicts": [{"sentence": 1, "verdict": "supported"}, {"2": "unsupported: No."}]}',
    ],
)
def test_answers_are_found_in_the_shapes_that_models_give_them(reply):
    assert verdicts.answers(ModelText(reply)) == {"1": "supported", "2": "unsupported: No."}


def test_two_answers_for_one_sentence_are_none():
    reply = ModelText('{"1": "unsupported: No.", "2": "no_claim"} Once that is fixed: {"1": "supported"}')
    assert verdicts.answers(reply) == {"2": "no_claim"}


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Supported: ground between stones.", "supported"),
        ("supported by source 2: ground between stones", "supported"),
        ("supported by [3]: grows in the shade", "doubtful"),
        ("Not supported", "unsupported"),
        ("partially supported: the year is missing", "unsupported"),
        ("no claim", "no_claim"),
        ("supported, except for the year", "not_checked"),
        ("supported by 9: ground between stones", "not_checked"),
        ("", "not_checked"),
    ],
)
def test_only_a_plain_verdict_counts(answer, verdict):
    assert judged(answer) == (verdict, [2])


def test_a_sentence_without_a_citation_is_supported_only_by_a_source_that_is_quoted():
    assert judged("supported", cites=(), own=False) == ("unsupported", [])
    assert judged("supported: ground between stones … grows in the shade", cites=(), own=False) == ("supported", [2, 3])
    assert judged("supported: grows in the shade", own=False) == ("supported", [3])
    assert judged("no_claim", own=False) == ("no_claim", [])
