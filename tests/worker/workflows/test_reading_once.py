from collections import Counter

import pytest

from copydesk_worker import check_claims
from copydesk_worker.workflows.article.checks import claims, reading
from testbed.offline_team import write

SOURCE = "Matcha is ground between granite stones."


@pytest.fixture
def readings(monkeypatch):
    """Counts how often each set of sources is read, while other reviews empty the cache after every sentence."""
    counts, findings = Counter(), claims._findings
    made = reading.Sources.__init__

    def counted(self, texts):
        counts[texts] += 1
        made(self, texts)

    def crowded(*arguments):
        reading.read.cache_clear()
        return findings(*arguments)

    reading.read.cache_clear()
    monkeypatch.setattr(reading.Sources, "__init__", counted)
    monkeypatch.setattr(claims, "_findings", crowded)
    return counts


def test_a_text_is_checked_from_one_reading_of_its_sources(readings):
    assert len(check_claims("Matcha is ground [1]. " * 5, [SOURCE])) == 5
    assert readings == {(SOURCE,): 1}


def test_a_review_reads_the_dossier_once_before_the_reviewer_and_once_after(readings):
    job = write(documents={"mill.md": f"{SOURCE} It grows in the shade."})
    assert len(job.result["review"]["claims"]) > 3
    assert list(readings.values()) == [2]
