import pytest

from copydesk_core.base.errors import BadInput
from copydesk_worker import check_claims


def verdicts(markdown, passages):
    return [claim["verdict"] for claim in check_claims(markdown, passages)]


def test_each_claim_has_its_place_its_verdict_and_the_reason():
    markdown = "# Farms\n\nThe valley has 40 farms [1]. It has 75 mills [1]. Tourists crowd its famous beaches [1]."
    claims = check_claims(markdown, ["The valley has 40 farms."])
    assert [(markdown[each["start"] : each["end"]], each["verdict"], each["reason"]) for each in claims] == [
        ("Farms", "not_checked", ""),
        ("The valley has 40 farms [1].", "not_checked", ""),
        ("It has 75 mills [1].", "unsupported", 'The number "75" is not in source 1.'),
        ("Tourists crowd its famous beaches [1].", "doubtful", "Most of its words are not in source 1."),
    ]
    assert (claims[0]["kind"], claims[2]["text"], claims[2]["passages"]) == ("heading", "It has 75 mills.", [1])


def test_passages_that_share_a_number_are_one_source():
    passages = [
        {"number": 1, "text": "It has 40 farms.", "title": "The Ahr valley", "date": "2021"},
        {"number": 1, "text": "It has 75 mills."},
        {"number": 3, "text": "It has 19 inns."},
    ]
    markdown = "In 2021 the Ahr had 40 farms and 75 mills [1]. It has 19 inns [3]. It is green [2]. It is big [4]."
    assert verdicts(markdown, passages) == ["not_checked", "not_checked", "unsupported", "unsupported"]
    assert verdicts("It has 75 mills [2].", [{"text": "It has 40 farms."}, "It has 75 mills."]) == ["not_checked"]


def test_a_long_copy_is_supported_if_it_is_credited():
    source = " ".join(
        f"{first}{second}" for first in ("ba", "ko", "mi", "su", "te", "lo", "ra") for second in "bdgklmprvz"
    )
    assert verdicts(f"{source} [1].\n\n## Again\n\n{source}.", [source]) == ["not_checked"] * 2 + ["unsupported"]


def test_nothing_to_check_and_nothing_to_check_against():
    assert check_claims("", []) == []
    assert verdicts("Tea is nice. Sales rose 45%.\n\n```\nbrew\n```", []) == [
        "not_checked",
        "unsupported",
        "not_checked",
    ]


@pytest.mark.parametrize(
    ("markdown", "passages", "message"),
    [
        (b"Tea", [], "markdown must be .* not bytes"),
        ("Tea", "Tea", "passages must be a list.* not str"),
        ("Tea", {"text": "Tea"}, "passages must be a list.* not dict"),
        ("Tea", ["Tea", None], r"passages\[1\] must be a string"),
        ("Tea", [{"body": "Tea"}], r'passages\[0\] .* "text"'),
        ("Tea", [{"text": "Tea", "number": 10**9}], "from 1 to 999"),
    ],
)
def test_bad_arguments(markdown, passages, message):
    with pytest.raises(BadInput, match=message):
        check_claims(markdown, passages)
