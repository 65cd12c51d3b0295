"""Joins the best draft of each part into the article."""

from itertools import accumulate
from typing import Any

from copydesk_core.base.markdown import as_plain_text
from copydesk_core.content.article import Claim, Review
from copydesk_worker import Kit
from copydesk_worker.workflows.article import checks, claims
from copydesk_worker.workflows.article.references import References
from copydesk_worker.workflows.article.state import NEW_DRAFT, ArticleState, Result, brief


async def assemble(kit: Kit, state: ArticleState) -> dict[str, Any]:
    best = [claims.best(part) for part in state["parts"]]
    body = "\n\n".join(draft["body"] for draft in best)
    typed = state.get("on_page") is not None
    references = References(body, state["passages"][: state.get("on_page")], typed)
    offsets = accumulate((len(draft["body"]) + 2 for draft in best), initial=0)
    placed = [(offset, claim) for offset, draft in zip(offsets, best, strict=False) for claim in draft["claims"]]
    cuts = [offset + place for offset, claim in placed for place in (claim["start"], claim["end"])]
    markdown, places = references.article(
        best[0]["title"], state["plan"]["language"], cuts, state.get("list_heading", "")
    )
    listed = [
        Claim(
            text=claim["text"].replace("&lt;", "<"),
            passages=references.numbers(claim["passages"]),
            verdict=claim["verdict"],
            reason=references.reworded(claim["reason"]),
            checked_by=claim["checked_by"],
            start=start,
            end=end,
        )
        for (_, claim), start, end in zip(placed, places[::2], places[1::2], strict=True)
    ]
    findings = [
        (f"Part {number} of {len(best)}: " if len(best) > 1 else "") + references.reworded(finding)
        for number, draft in enumerate(best, start=1)
        for finding in claims.findings(draft)
    ]
    if unchecked := sum(claim["verdict"] == "not_checked" for claim in listed):
        findings.append(f"Not checked: the reviewer's model gave no verdict on {unchecked} of {len(listed)} sentences.")
    snippets = [str(source["number"]) for source in references.sources if source["kind"] == "snippet"]
    notes = [f"Only a search snippet could be read for passage {', '.join(snippets)}."] if snippets else []
    if rewrite := state.get("rewrite"):
        findings = list(dict.fromkeys(findings + rewrite["findings"]))
        notes += [f"The step {name!r} has changed the text, which was then reviewed again." for name in rewrite["by"]]
    review = Review(
        approved=not findings,
        approved_by=None,
        findings=findings,
        notes=state["notes"] + notes,
        claims=listed,
        revisions=state["revisions"],
        words=checks.count_words(body),
        words_asked=brief(kit, state).words,
    )
    result = Result(
        title=as_plain_text(best[0]["title"]) if typed else best[0]["title"],
        language=state["plan"]["language"],
        markdown=markdown,
        sources=references.sources,
        review=review,
    )
    # If a person sends it back, it is this text that they mean.
    parts = [part | {"draft": draft, "earlier": None} for part, draft in zip(state["parts"], best, strict=True)]
    changed = {"parts": parts} if parts != state["parts"] else {}
    return {**result, **changed, NEW_DRAFT: True, "assembled": True}
