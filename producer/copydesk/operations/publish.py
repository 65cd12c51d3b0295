"""The `publish` jobs that send finished articles to a site."""

from copydesk.operations import read
from copydesk.operations.access import editor
from copydesk.operations.context import Context
from copydesk.operations.submit import new_batch, submit_batch
from copydesk_core.base.errors import BadInput
from copydesk_core.content.results import article_of, posts
from copydesk_core.jobs.records import Batch, Job, State
from copydesk_core.ledger import SQL
from copydesk_core.settings.loading import Settings


@editor
def publish(
    context: Context, id: str, *, site: str | None = None, live: bool | None = None, force: bool = False
) -> Batch:
    """Queue a batch that sends a finished article, or those of a batch, to a site."""
    settings, record = context.settings, read.get(context, id)
    jobs = [record] if isinstance(record, Job) else read.results(context, id)
    # A held article is left out, since nobody has approved it.
    articles = (job for job in jobs if job.state == State.DONE and article_of(job))
    as_submitted = {row["id"]: row for row in context.database.run(SQL["publishing_profiles"], id=id)}
    made = []
    for job in articles:
        then, now = as_submitted[job.id], settings.profiles.get(job.profile)
        chosen = site or _own_site(settings, job, then["site"], now.site if now else None)
        if job.profile == "default" or now:
            profile, goes_live = job.profile, live
        else:
            profile, goes_live = None, then["live"] if live is None else live
        # A job is known by its `custom_id`, so each article and site needs its own.
        name = f"{job.label[:100]} → {chosen[:60]} ({job.id})"
        input = {"job": job.id, "site": chosen, "live": goes_live, "force": force}
        made.append({"workflow": "publish", "profile": profile, "custom_id": name, "input": input})
    if not made:
        raise BadInput(f"{id} has no finished article. One that is held must be approved first.")
    return submit_batch(context, new_batch(made, name=f"publish {id}"))


def _own_site(settings: Settings, job: Job, *profiles_sites: str | None) -> str:
    """The article's; or its profile's, first as it was at submit; or the only one that it has been sent to."""
    if own := job.input.get("site"):
        return str(own)
    for site in profiles_sites:
        if site and not settings.site_problem(site):
            return site
    match [post["site"] for post in posts(job)]:
        case [only]:
            return only
        case []:
            raise BadInput(f"Neither {job.id} nor its profile names a site. Give one, as in --site NAME.")
        case several:
            raise BadInput(f"{job.id} is on several sites: {', '.join(several)}. Name one, as in --site NAME.")
