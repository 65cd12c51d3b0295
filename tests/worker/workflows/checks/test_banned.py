import pytest
from pydantic import ValidationError

from copydesk_core.settings.profiles import Profile
from copydesk_worker.workflows.article.checks.banned import found

BANNED = Profile(banned="delve, it's worth noting，赋能, C++, —, /not (just|only) .{1,40}, but/").banned


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We **Delve** in [1].", ["Delve"]),
        ("It’s *worth*\nnoting that we delve.", ["delve", "It’s worth noting"]),
        ("为企业赋能的delve方法", ["delve", "赋能"]),
        ("C++—a language.", ["C++", "—"]),
        ("Not just tea [2], but art.", ["Not just tea, but"]),
        ("Delved, Adelve and `delve` at [a](https://a.example/delve).\n\n```\ndelve\n```", []),
    ],
)
def test_each_finding_names_the_words(text, words):
    assert found(text, BANNED) == [f'The house style bans "{each}". Say it another way.' for each in words]


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("/(a/", "not a regular expression"),
        ("/a", "end with a slash"),
        ("/a*/", "matches every text"),
        ("/((a{999}){999}){999}/", "repeats too much"),
        (f"/{'a' * 200}/", "longer than 200"),
    ],
)
def test_a_bad_pattern_is_refused_with_the_settings(entry, fault):
    with pytest.raises(ValidationError, match=fault):
        Profile(banned=[entry])


def test_each_paragraph_heading_and_item_is_a_line_of_its_own():
    text = "# In short\n\nTea, in sum\n\nup.\n\n- In brief"
    assert found(text, [r"/^in \w+/", "sum up"]) == ['The house style bans "In short", "In brief". Say it another way.']


def test_a_pattern_that_would_never_end_is_a_finding():
    assert found("a" * 200 + "!", ["/(a|aa)+$/"]) == [
        "Not checked: the pattern /(a|aa)+$/ in `banned` takes too long. Simplify it."
    ]
