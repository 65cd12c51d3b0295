import pytest

from copydesk_core.content.references import entries, joined
from copydesk_worker.workflows.article import typed

PAGE = {"number": 1, "id": None, "kind": "page", "source": "https://tea.example/", "title": "Tea", "date": "2024-03-05"}
SOURCES = [PAGE | {"text": text, "publisher": "Tea Co"} for text in ("Hot.", "Cold.")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_entry_with_its_publisher_and_date_is_known_as_built(language):
    text = joined("# Tea\n\nIt is hot [1]. See [1, 2].\n\n## References", entries(SOURCES, language))
    read = typed.read(text, SOURCES, language)
    assert (read.body, list(read.entries.values())) == ("It is hot [1]. See [1, 2].", [""])
    (reworded,) = typed.read(text.replace("Tea Co", "Tea Ltd"), SOURCES, language).entries.values()
    assert "Tea Ltd" in reworded
