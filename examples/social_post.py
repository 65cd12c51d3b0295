"""A step in the article team: every article gets a post for social media, in `result["extras"]["social"]["post"]`."""

from typing import Any

from copydesk_worker import Kit, article_step

LONGEST = 280


@article_step("social", after="seo")
async def social(kit: Kit, article: dict[str, Any]) -> dict[str, str]:
    # The post is not reviewed, so the model is shown only sentences that were, and none of the private passages.
    facts = [claim["text"] for claim in article["review"]["claims"] if claim["verdict"] == "supported"]
    reply = await kit.model("social").ainvoke(
        f"You are the social media editor. Announce the article below in at most {LONGEST} characters, "
        f"in its own language. Say nothing that it does not say.\n\n# {article['title']}\n\n" + "\n".join(facts[:20])
    )
    post = reply.text.strip()
    return {"post": post if 0 < len(post) <= LONGEST else article["title"][:LONGEST]}
