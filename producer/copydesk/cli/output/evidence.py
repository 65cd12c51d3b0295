"""What an article's writer was given, and its claims, each with its verdict and the words that it rests on."""

import textwrap

from copydesk.terminal import show
from copydesk_core.content import results
from copydesk_core.content.article import SNIPPET_ONLY, VERDICTS, Dossier, Source, evidence_of, tally
from copydesk_core.jobs.records import Job

_LIMITS = {
    "evidence_tokens": "evidence_tokens",
    "context": "the model's context",
    "tpm": "the model's tpm",
    "budget": "the job's budget",
}


def show_evidence(job: Job) -> None:
    """What needs an editor comes first. A passage is quoted once, under the first claim that cites it."""
    if dossier := results.dossier(job):
        _show_dossier(dossier)
    if not (article := results.article_of(job)) or not (review := article.review):
        for each in results.sources(job):
            show(quoted(each))
        return
    unquoted = dict(enumerate(article.sources))
    show(f"Evidence. Sentences, by verdict: {tally(review['claims'])}.")
    for note in review["notes"]:
        show(note)
    for verdict, label in VERDICTS.items():
        for claim in (each for each in review["claims"] if each["verdict"] == verdict):
            show(f"\n{label}: {claim['text']} {''.join(f'[{number}]' for number in claim['passages'])}".rstrip())
            if claim["reason"]:
                show(f"  Why: {claim['reason']}")
            for source in filter(None, (unquoted.pop(place, None) for place in evidence_of(claim, article.sources))):
                show(textwrap.indent(quoted(source), "  "))


def quoted(source: Source) -> str:
    copy_of = source.get("address") and f"a copy of {source['address']}"
    about = "; ".join(filter(None, [source.get("date"), copy_of, SNIPPET_ONLY * (source["kind"] == "snippet")]))
    name, text = f"[{source['number']}] {source['source']}{about and f' ({about})'}:", source["text"]
    # A passage that has a position was cut so that its lines and indentation mean something.
    if "position" in source and "\n" in text:
        return f"{name}\n{textwrap.indent(text, '    ')}"
    return f"{name} {' '.join(text.split())}"


def _show_dossier(dossier: Dossier) -> None:
    documents = dossier["documents"]
    given, found = sum(each["given"] for each in documents), sum(each["passages"] for each in documents)
    show(
        f"Given to the writer: {given:,} of {found:,} passages, in {dossier['tokens']:,} tokens. "
        f"The limit is {dossier['limit']:,}, set by {_LIMITS[dossier['limited_by']]}."
    )
    for each in sorted(documents, key=lambda each: not each["given"]):
        part = "Whole" if each["given"] >= each["passages"] else f"{each['given']:,} of {each['passages']:,} passages"
        about = "; ".join(filter(None, [each["title"] * (each["title"] != each["source"]), each.get("date")]))
        show(f"  {part if each['given'] else 'Left out'}: {each['source']}{about and f' ({about})'}")
    show()
