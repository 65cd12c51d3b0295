"""Texts that make a careless pattern quadratic, and the passes that read text from documents, pages and models."""

from copydesk_core.base import addresses, markdown
from copydesk_core.content import citations, declared, edits, rendering
from copydesk_core.content.rendering.posts import PostText
from copydesk_core.content.sources import PrivateNames
from copydesk_core.inventory import words
from copydesk_core.library import formats
from copydesk_worker.services.chat import lenient_json, reasoning, text_calls
from copydesk_worker.services.chat.request import Request
from copydesk_worker.services.sites.folder.markdown import as_markdown
from copydesk_worker.services.sites.ghost import lexical
from copydesk_worker.services.sites.wordpress.blocks import as_blocks
from copydesk_worker.workflows import replies
from copydesk_worker.workflows.article import checks, drafts, linking, typed
from copydesk_worker.workflows.article.dossier import showing
from copydesk_worker.workflows.bodies import reading
from copydesk_worker.workflows.check import copies

RUNS = [
    *"`~*_[]()<>{}\\#-=|!&\"' \n\t.,1a茶",
    *("```\n", "```a\n", "```a\nb\n", "~~~a\n", "` ", "`a", "`a` ", "`` ` ", "*a ", "**a ", "_a ", "~~a ", "*a_ "),
    *("[a", "[a](", "![a](", "[a](b ", "[1]", "[1] ", "[1, ", "[\\", "\\a", "[a]: b\n", "[a]: http://b\n", "(a", "【"),
    *("<a", "<a ", "<a>", '<a b="', "<!--", "<b><i>", "<p>", "<code>", "<think>", "<tool_call>", "{{", '{"a":', "&#"),
    *("> ", "- ", "1. ", "# ", "## a\n", "- a\n", "|a", "a|b\n-|-\n", "\n ", "a.", "A. ", "1,", "1.", "a-", "a@", "a/"),
    *("http://", "http://a.b/c ", "www.", "Tea is 5 g [1]. "),
]
_PROSE = "<p>Leaves are withered in the sun, bruised, left to oxidise and then roasted over charcoal.</p>" * 5
_REQUEST = Request([{"role": "user", "content": "Tea?"}], {}, None, [], None, None, None)
_SOURCE = {
    "number": 1,
    "id": 1,
    "kind": "page",
    "source": "https://tea.example/",
    "title": "Tea",
    "text": "Tea is hot.",
}


def texts(size):
    """Each run within a line, and then with a line of its own to start."""
    for run in RUNS:
        body = run * (size // len(run))
        yield run, f"# Tea\n\nTea is hot {body} now [1].\n"
        yield f"\n{run}", f"# Tea\n\nTea is hot [1].\n\n{body}x\n"


def _article(text):
    return {"title": "Tea", "markdown": text, "sources": [_SOURCE], "language": "en"}


def _document(suffix, wrapped="%s"):
    return lambda text: formats.parse((wrapped % text).encode(), suffix, "tea", "tea", "utf-8")


def _reviewed(text):
    checks.text_faults(text, language="en", words=500, headings=[])
    for sentence in checks.units("Tea", text)[:20]:
        checks.assess(sentence, [_SOURCE["text"]])
        checks.states_a_fact(sentence)


def _published(text):
    markup = PostText(_article(text), "ref").content()
    return as_blocks(markup, "marker"), lexical.from_html(markup), as_markdown(markup, hugo=True)


PASSES = {
    "a Markdown document": _document(".md"),
    "a web page": _document(".html", f"<article>{_PROSE}<p>%s</p></article>"),
    "code in a web page": _document(".html", f"<article>{_PROSE}<pre>%s</pre></article>"),
    "a post's terms": lambda text: words.weights("Tea", [], text),
    "a dossier": lambda text: (showing.open_fence(text), replies.as_evidence(text), showing.as_label(text)),
    "a source in a review": lambda text: checks.assess(checks.split("Tea has 5 g of Zinc [1].")[0], [text]),
    "a reply's reasoning": lambda text: reasoning.split_reasoning(text, _REQUEST),
    "a reply's JSON and calls": lambda text: (lenient_json.values_in(text), list(text_calls.written_calls(text))),
    "a draft": drafts.read,
    "a draft's review": _reviewed,
    "a draft's links": lambda text: linking.place_of("now", {"start": 0, "end": len(text)}, text),
    "an editor's text": lambda text: typed.read(edits.unwrapped(text)[1], [_SOURCE], "en"),
    "a plug-in's article": lambda text: declared.checked("own", {"title": "Tea", "markdown": text}),
    "citations as links": lambda text: citations.restyled(_article(text), "links"),
    "private names": lambda text: PrivateNames([_SOURCE | {"kind": "library", "source": "a_b.md"}]).hidden(text, "x"),
    "addresses": lambda text: (addresses.strip_credentials(text), markdown.escape(text)),
    "a page of the export": lambda text: rendering._with_linked_citations(rendering.to_html(text), [1], "passage-"),
    "a post": _published,
    "a site's HTML": lambda text: reading.sentences(text, "html"),
    "a site's Markdown": lambda text: reading.sentences(text, "markdown"),
    "a text to check": copies.read,
}
