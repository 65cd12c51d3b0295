from hypothesis import example, given, settings
from hypothesis import strategies as st

from copydesk_core.content import rendering

PIECES = [
    "Tea [1]",
    "茶",
    "a > b",
    '"x"',
    " ",
    "    ",
    "\t",
    "\u3000",
    "\n",
    "\n\n",
    "\n\n",
    "\n\nTea.\n\n",
    "\n\n茶。",
]
PIECES += ["```", "~~~", "- ", "1. ", "> ", "# ", "===", "---", "*", "`", "&amp;", "<", "\\", "|", "](/a)", "[", "!"]


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@example('# T\n\nOne "a" > b.\n\nTwo [1].\n\n```\n\nIn > code\n\nToo\n\n```\n\n- item\n\nLast\n')
@example("# T\n\nSee [a]\n\n[a]: https://tea.example")
@example("# T\n\n\ue000\n\nTea")
def test_paragraphs_that_skip_the_parser_come_out_as_it_would_make_them(markdown):
    assert rendering.to_html(markdown) == rendering.sanitised(rendering._MARKDOWN.render(markdown))
