"""How long these take is for `make long_runs`. Here, that the patterns which were bounded still give the right text."""

from copydesk_worker.workflows.article import checks, drafts, linking
from testbed.long_runs import PASSES


def test_a_line_of_backticks_and_a_draft_of_open_fences_are_kept():
    passages = PASSES["a Markdown document"]("Tea.\n\n" + "`" * 100_000 + " a`").passages
    assert "".join(text for _, text in passages).count("`") == 100_001
    assert drafts.read("# Tea\n\nIt is hot.\n\n" + "```a\n" * 20_000)[1].count("```a") == 20_000


def test_a_link_is_placed_after_an_open_bracket_and_many_escapes():
    text = "[" + "\\a" * 100 + " green tea"
    assert linking.place_of("green tea", {"start": 0, "end": len(text)}, text) == (202, 211)


def test_a_sentence_of_too_many_figures_is_not_passed_unchecked():
    figures = ", ".join(f"{n} g" for n in range(100, 202))
    (sentence,) = checks.split(f"Use {figures} [1].")
    assert "It has more than 100 figures, too many to check." in checks.assess(sentence, [f"Use {figures}."]).doubts
