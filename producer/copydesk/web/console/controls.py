"""The buttons that change a job or a whole batch."""

from typing import Literal

from fastapi import BackgroundTasks, Response

from copydesk.web.console.guard import Form, Signed, new_router

router = new_router()


@router.post("/jobs/{id}/{action}")
@router.post("/batches/{id}/{action}")
def control(
    visit: Signed,
    id: str,
    action: Literal["pause", "resume", "retry", "cancel", "publish"],
    form: Form,
    later: BackgroundTasks,
) -> Response:
    desk, page = visit.desk, f"/jobs/{id}" if id.startswith("job_") else f"/batches/{id}"
    match action:
        case "pause":
            desk.pause(id)
            said = visit.say("Paused. A running job first finishes the step in hand.")
        case "resume":
            desk.resume(id, budget=str(form.get("budget", "")) or None)
            said = visit.say("Resumed.")
        case "retry":
            desk.retry(id, refresh_profile="refresh_profile" in form)
            said = visit.say("Queued again.")
        case "cancel":
            desk.cancel(id)
            said = visit.say("Cancelled.")
        case "publish":
            live = {"live": True, "draft": False}.get(str(form.get("as")))
            batch = desk.publish(id, site=str(form.get("site", "")) or None, live=live, force="force" in form)
            page, said = f"/batches/{batch.id}", visit.say("Queued for publishing.")
    later.add_task(desk.dispatch)
    return visit.done(page, said)
