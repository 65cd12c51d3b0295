"""A job's result, sorted into what a page shows of it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from markupsafe import Markup

from copydesk.web.console.highlights import around_closest, marked
from copydesk_core.content import results
from copydesk_core.content.article import HOLDS, Claim, Source
from copydesk_core.jobs.records import Job

Kind = Literal["article", "outline", "result", "question"]
"""A `result`, such as a chart, can only be approved or rejected."""

DOUBTFUL = ("unsupported", "not_checked")


@dataclass(frozen=True)
class Gist:
    """What a held job wants decided."""

    kind: Kind
    title: str
    doubtful: list[Claim] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    """Other than those about one of the doubtful claims."""
    questions: list[dict[str, Any]] = field(default_factory=list)

    @property
    def flagged(self) -> bool:
        return bool(self.doubtful or self.findings)


def gist(workflow: str, reason: str | None, result: Any, label: str) -> Gist:
    """A plug-in's result can have any shape, so only the built-in workflows' are looked into."""
    stated = result if isinstance(result, dict) else {}
    title = str(stated.get("title") or label)
    if workflow == "article" and reason == "outline":
        return Gist("outline", title)
    if workflow == "article" and "review" in stated:
        doubtful = [claim for claim in stated["review"]["claims"] if claim["verdict"] in DOUBTFUL]
        quotes = tuple(f"“{claim['text'][:100]}" for claim in doubtful)
        findings = [each for each in stated["review"]["findings"] if not any(quote in each for quote in quotes)]
        return Gist("article", title, doubtful, findings)
    if reason in HOLDS or workflow == "chart":
        return Gist("result", title, findings=stated.get("findings", []) if workflow == "chart" else [])
    return Gist("question", title, questions=stated.get("interrupts", []) if reason == "interrupt" else [])


class Reading:
    def __init__(self, job: Job) -> None:
        self.gist = gist(job.workflow, job.reason, job.result, str(job.input.get("topic") or job.label))
        self.article: dict[str, Any] = job.result if self.gist.kind == "article" else {}
        self.claims: list[dict[str, Any]] = self.article["review"]["claims"] if self.article else []
        self.sources = {source["number"]: source for source in results.sources(job) if "number" in source}
        self.markdown = results.as_markdown(job)
        self.html: Markup | None = None if self.markdown is None else marked(self.markdown, self.claims)
        publishes = job.workflow in ("article", "publish") and isinstance(job.result, dict)
        posts = [job.result.get("post"), *job.result.get("other_posts", [])] if publishes else []
        self.posts: list[dict[str, Any]] = list(filter(None, posts))

    def passages(self, claim: Claim) -> list[tuple[Source, tuple[str, str, str]]]:
        cited = (self.sources[number] for number in claim["passages"] if number in self.sources)
        return [(source, around_closest(source["text"], claim["text"])) for source in cited]
