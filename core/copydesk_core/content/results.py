"""What can be shown of a job's result, whichever workflow made it."""

from copydesk_core.base.languages import language_of
from copydesk_core.content.article import HOLDS, Source
from copydesk_core.content.inputs import BUILT_IN
from copydesk_core.content.references import entries, joined
from copydesk_core.jobs.records import Job


def as_markdown(job: Job) -> str | None:
    """A result that is text, or has `markdown`, or is an answer of `ask`."""
    result = job.result if isinstance(job.result, dict) else {"markdown": job.result}
    if job.workflow == "ask" and "answer" in result:
        return joined(result["answer"], entries(sources(job), language_of(result["answer"])))
    return text if isinstance(text := result.get("markdown"), str) else None


def sources(job: Job) -> list[Source]:
    return list(job.result.get("sources", [])) if job.workflow in BUILT_IN and job.result else []


def findings(job: Job) -> list[str]:
    """Why a built-in workflow did not approve its result."""
    result = job.result if job.workflow in BUILT_IN and job.result else {}
    return list(result.get("review", result).get("findings", []))


def held_notice(job: Job) -> str:
    if job.reason == "review" and findings(job):
        return "Held: this draft was not approved."
    return f"Held: it waits for a {'decision' if job.reason in HOLDS else 'reply'}."
