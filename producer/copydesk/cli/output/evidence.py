"""An article's claims, each with its verdict and the words that it rests on."""

from copydesk.terminal import show
from copydesk_core.content import results
from copydesk_core.content.article import SNIPPET_ONLY, VERDICTS, Source, tally
from copydesk_core.jobs.records import Job


def show_evidence(job: Job) -> None:
    """What needs an editor comes first. A passage is quoted once, under the first claim that cites it."""
    if not (article := results.article_of(job)) or not (review := article.review):
        for each in results.sources(job):
            show(quoted(each))
        return
    sources = {source["number"]: source for source in article.sources}
    show(f"Evidence. Sentences, by verdict: {tally(review['claims'])}.")
    for note in review["notes"]:
        show(note)
    for verdict, label in VERDICTS.items():
        for claim in (each for each in review["claims"] if each["verdict"] == verdict):
            show(f"\n{label}: {claim['text']} {''.join(f'[{number}]' for number in claim['passages'])}".rstrip())
            if claim["reason"]:
                show(f"  Why: {claim['reason']}")
            for source in filter(None, (sources.pop(number, None) for number in claim["passages"])):
                show(f"  {quoted(source)}")


def quoted(source: Source) -> str:
    mark = f" ({SNIPPET_ONLY})" if source["kind"] == "snippet" else ""
    return f"[{source['number']}] {source['source']}{mark}: {' '.join(source['text'].split())}"
