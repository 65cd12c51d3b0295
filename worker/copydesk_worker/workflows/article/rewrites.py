"""Makes a new draft of a text that a person or a plug-in's step has changed, with the citations of their page."""

from collections.abc import Sequence
from typing import Any, cast

from copydesk_core.content.sources import identity, is_public
from copydesk_worker.workflows.article import checks, claims, drafts, numbering, typed
from copydesk_worker.workflows.article.checks.blocks import blocks
from copydesk_worker.workflows.article.checks.words import HAN, tokens
from copydesk_worker.workflows.article.references import as_source
from copydesk_worker.workflows.article.state import NEW_DRAFT, ArticleState, Draft, Numbered, Part, Rewrite, by_number
from copydesk_worker.workflows.article.steps import assembler

# A step is given the passages word for word, so far less of one counts as a copy than in the writer's text.
_COPIED_WORDS = 12


def edited(state: ArticleState, text: str) -> dict[str, Any]:
    """`state` has the page's numbers."""
    given = _read(state, text)
    passages = [_reworded(each, given.entries) for each in state["passages"]]
    heading = given.list_heading or state.get("list_heading", "")
    parts = _parts(state, given.title, typed.in_parts(given.body, len(state["parts"])))
    return {"edited": True, "parts": parts, "passages": passages, "list_heading": heading}


def taken_over(step: str, state: ArticleState, text: str, findings: Sequence[str]) -> dict[str, Any]:
    """Unlike a person, a step has no say in the reference list, and clears no finding about the whole."""
    on_page = numbering.as_on_the_page(state)
    state = cast(ArticleState, {**state, **on_page})
    old, new = _read(state, state["markdown"]), _read(state, text)
    before = state.get("rewrite") or Rewrite(by=[], findings=[], addresses=[])
    kept = [each for part in state["parts"] if part["draft"] for each in claims.overall(part["draft"])]
    kept += [each for each in state["review"]["findings"] if each.startswith(assembler.OF_THE_WHOLE)]
    if _code(new.body) - _code(old.body):
        kept.append(f"Not checked: the step {step!r} has added or changed a block of code.")
    if any(_copies(each["text"], new.body, old.body) for each in state["passages"] if not is_public(each)):
        kept.append(f"The step {step!r} has copied from a document that is not public.")
    # An address from a passage may be a page's own, which a model in the step was told to pass on.
    suspect = drafts.as_read("\n".join([old.title, old.body, *(each["text"] for each in state["passages"])]))
    addresses = set(drafts.addresses(drafts.as_read(new.body))) - set(drafts.addresses(suspect))
    rewrite = Rewrite(
        by=[*before["by"], step],
        findings=[*before["findings"], *kept, *findings],
        addresses=before["addresses"] + sorted(addresses),
    )
    bodies: list[str] = []
    for body in typed.in_parts(new.body, len(state["parts"])):
        # As a part by itself, an added section that needs no source would be held for citing nothing.
        if bodies and not (drafts.citations(body) and drafts.citations(bodies[-1])):
            body = f"{bodies.pop()}\n\n{body}"
        bodies.append(body)
    return on_page | {NEW_DRAFT: True, "rewrite": rewrite, "parts": _parts(state, new.title, bodies)}


def _read(state: ArticleState, text: str) -> typed.Typed:
    passages = state["passages"]
    sources = [as_source(passages[ids[0] - 1], number) for number, ids in by_number(passages, state["on_page"]).items()]
    given = typed.read(text, sources, state["plan"]["language"])
    given.title = given.title or state["markdown"].partition("\n")[0].removeprefix("# ")
    return given


def _parts(state: ArticleState, title: str, bodies: Sequence[str]) -> list[Part]:
    """Sentences that have not changed keep their verdicts."""
    known = [claim for part in state["parts"] if part["draft"] for claim in part["draft"]["claims"]]
    offered = list(dict.fromkeys(number for part in state["parts"] for number in part["offered"]))
    return [
        Part(
            headings=drafts.headings(body),
            words=max(checks.count_words(body), 50),
            queries=old["queries"],
            offered=offered,
            draft=Draft(title="" if place else title, body=body, faults=[], objection="", claims=known),
            earlier=None,
            reviewed=False,
            misses=0,
            followed_up=old.get("followed_up", False),
        )
        for place, (old, body) in enumerate(zip(state["parts"], bodies, strict=False))
    ]


def _copies(passage: str, new: str, old: str) -> bool:
    """Whether the new text has a run of the passage's words, or all of a short one, that the old text had not."""
    words = tokens(drafts.without_citations(passage))
    length = min(_COPIED_WORDS * (2 if HAN.search(passage) else 1), len(words))
    after, before = (f" {' '.join(tokens(drafts.without_citations(drafts.as_read(each))))} " for each in (new, old))
    runs = (f" {' '.join(words[start : start + length])} " for start in range(len(words) - length + 1))
    return any(run in after and run not in before for run in runs)


def _code(body: str) -> set[str]:
    return {body[each.start : each.end] for each in blocks(body) if each.kind == "code"}


def _reworded(passage: Numbered, entries: dict[str, str]) -> Numbered:
    own = entries.get(identity(passage), passage.get("entry", ""))
    return passage if own == passage.get("entry", "") else passage | {"entry": own}
