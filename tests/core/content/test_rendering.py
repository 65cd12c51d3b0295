from html.parser import HTMLParser

from copydesk_core.content.rendering import page
from copydesk_core.jobs.records import State

HOSTILE = '"><script>alert(1)</script><img src=x onerror=alert(1)>'


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def held(desk, text):
    claims = [
        {"text": f"{verdict} {text}", "passages": [1], "verdict": verdict, "reason": text, "checked_by": None}
        for verdict in ("supported", "not_checked", "unsupported")
    ]
    result = {
        "title": text,
        "language": text,
        "markdown": f"# Tea\n\n{text} [1] `x[1]` [2] [a](javascript:alert(1)) [b](https://tea.example '>[1]')",
        "sources": [{"number": 1, "kind": "snippet", "source": f"javascript:{text}", "title": text, "text": text}],
        "review": {"approved": False, "findings": [text], "notes": [text], "claims": claims},
    }
    return desk.submit(topic=text).model_copy(update={"state": State.HELD, "reason": "review", "result": result})


def test_each_claim_has_its_verdict_and_its_passage_and_the_doubtful_come_first(desk):
    html = page(held(desk, "words"))
    assert [each["class"] for tag, each in tags(html) if tag == "details"] == [
        "unsupported",
        "not_checked",
        "supported",
    ]
    assert '<span class="verdict">Not checked</span> not_checked words' in html
    assert html.count("<blockquote>words</blockquote>") == 4
    assert all(words in html for words in ("not approved", "search snippet only", 'id="passage-1"'))


def test_text_from_models_and_pages_stays_text(desk):
    found = tags(page(held(desk, HOSTILE)))
    assert not {tag for tag, _ in found} & {"script", "img"}
    assert [each.get("href") for tag, each in found if tag == "a"] == ["#passage-1", "https://tea.example"]


def test_exactly_the_words_of_a_proof_are_marked_and_stay_text(desk):
    job = held(desk, "Tea <b>is</b> green and hot.")
    proved, _, doubted = job.result["review"]["claims"]
    proved["proof"] = [{"source": 0, "start": start, "end": end} for start, end in ((24, 27), (4, 13), (7, 19))]
    doubted |= {"verdict": "doubtful", "kind": "code"}
    html = page(job)
    assert html.count("<mark>") == 2
    assert "Tea <mark>&lt;b&gt;is&lt;/b&gt; green</mark> and <mark>hot</mark>." in html
    assert all(each in html for each in ('<details class="doubtful" open>', ".doubtful .verdict", "doubtful: 1"))
