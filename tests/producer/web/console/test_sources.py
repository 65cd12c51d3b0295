"""What an editor is told of the sources, by `show` and by the console."""

import re

from psycopg.types.json import Json

from copydesk.cli.output.evidence import show_evidence

PAGE = {"number": 1, "id": 1, "kind": "library", "source": "a.html", "title": "Matcha", "date": "2024-03-05"}
PAGE |= {"address": "https://tea.example/a"}
SOURCES = [PAGE | {"position": 1, "text": "Sift it."}, PAGE | {"position": 2, "text": "Run:\n\n    whisk"}]
CLAIM = {"text": "Whisk.", "passages": [1], "evidence": [1], "verdict": "supported", "reason": "", "checked_by": None}
DOCUMENTS = [
    {"source": "old.md", "title": "<b>Old</b>", "passages": 4, "given": 0},
    {"source": "a.html", "title": "Matcha", "date": "2024-03-05", "passages": 2, "given": 2},
    {"source": "https://tea.example/b", "title": "Bowls", "passages": 9, "given": 3},
]
DOSSIER = {"tokens": 3900, "limit": 4000, "limited_by": "context", "documents": DOCUMENTS}
GIVEN = """\
Given to the writer: 5 of 15 passages, in 3,900 tokens. The limit is 4,000, set by the model's context.
  Whole: a.html (Matcha; 2024-03-05)
  3 of 9 passages: https://tea.example/b (Bowls)
  Left out: old.md (<b>Old</b>)

"""


def test_an_article_and_an_outline_say_what_the_writer_was_given(api, editor, settled, capsys):
    article, outline = settled({"topic": "Matcha"}, {"topic": "Matcha", "profile": "outline"})
    review = article.result["review"] | {"claims": [CLAIM | {"start": 0, "end": 0}], "notes": []}
    shown = {}
    for job, more in [(article, {"sources": SOURCES, "review": review}), (outline, {})]:
        result = job.result | more | {"dossier": DOSSIER}
        api.fleet.sql("update jobs set result = %s where id = %s", Json(result), job.id)
        show_evidence(api.fleet.desk.job(job.id))
        shown[job.id] = capsys.readouterr().out
        for path in (f"/jobs/{job.id}", f"/inbox/{job.id}"):
            html = editor.read(path)
            assert "Given to the writer: 5 of 15 passages" in html
            assert re.search(r"Left out</span>\s*&lt;b&gt;Old", html)
        assert "15 段中的 5 段" in editor.get(path, headers={"Accept-Language": "zh"}).text

    assert shown[outline.id] == GIVEN
    assert shown[article.id].startswith(GIVEN)
    assert shown[article.id].endswith(
        "  [1] a.html (2024-03-05; a copy of https://tea.example/a):\n      Run:\n\n          whisk\n"
    )
    html = editor.read(f"/inbox/{article.id}")
    assert ("    whisk" in html, "Sift it." in html, 'href="https://tea.example/a"' in html) == (True, False, True)
