"""The featured image. Describing it is one step, so that the request for it is on record before it is made."""

from typing import Any

from copydesk_core.content.article import Image
from copydesk_core.content.references import cut
from copydesk_worker import JobFailure, Kit, NoPicture
from copydesk_worker.workflows.article import drafts
from copydesk_worker.workflows.article.prompting import Question
from copydesk_worker.workflows.article.state import ArticleState, private_names
from copydesk_worker.workflows.replies import object_of, text_of

ARTIFACT = "featured.jpg"
# Screen readers stop at about this many characters.
_LONGEST_ALT = 125


async def describe(kit: Kit, state: ArticleState) -> dict[str, Any]:
    opening = drafts.without_citations(cut(state["markdown"], state["sources"])[0])[:800]
    try:
        question = Question(kit, state, "illustrator", opening=opening)
        given = (await question.ask(object_of(prompt=text_of(20, 300), alt=text_of(10, _LONGEST_ALT)))).json()
    except JobFailure:
        given = {}
    prompt, alt = (
        " ".join(each.split()) if isinstance(each := given.get(key), str) else "" for key in ("prompt", "alt")
    )
    alt = "" if private_names(kit, state).found_in(alt) else alt
    prompt = prompt[:800] or f"An editorial photograph, with no text in it, for an article: {state['title']}"
    return {"picture": {"prompt": prompt, "alt": (alt or state["title"])[:_LONGEST_ALT]}}


async def draw(kit: Kit, state: ArticleState) -> dict[str, Any]:
    entry = kit.job.profile.image or ""
    try:
        picture = await kit.pictures.make(entry, state["picture"]["prompt"])
    except NoPicture as error:
        note = f"There is no picture, because {entry!r} gave none: {error}."
        review = state["review"] | {"notes": [*state["review"]["notes"], note]}
        return {"images": [], "notes": [*state["notes"], note], "review": review}
    name = await kit.artifacts.aput(ARTIFACT, picture.jpeg)
    return {"images": [Image(name=name, alt=state["picture"]["alt"], width=picture.width, height=picture.height)]}
