import json
import subprocess
import sys

from testbed.servers import REPOSITORY
from testbed.team import judge, team


def test_the_benchmark_reports_what_the_jobs_came_to(fleet, model, tmp_path):
    model.answer = team(researcher=["{}"], reviewer=[judge(shade="It does not say so."), judge()])
    briefs = [{"id": 1, "topic": "Food", "prompt": "How matcha is made"}, {"topic": "Matcha"}, {"topic": "Quarks"}]
    (tmp_path / "briefs.jsonl").write_text("\n".join(map(json.dumps, briefs)))
    prices = {"COPYDESK_MODELS__DEFAULT__PRICE__INPUT": "1", "COPYDESK_MODELS__DEFAULT__PRICE__OUTPUT": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "bench.quality", "briefs.jsonl", "--sources", REPOSITORY / "examples/demo/sources"],
        env=fleet.env | prices | {"COPYDESK_PROFILES__DEFAULT__MAX_REVISIONS": "0"},
        stdout=subprocess.PIPE,
        check=True,
        timeout=180,
    )
    figures = json.loads(done.stdout)
    assert figures["outcomes"] == {"done": 1, "held": 1, "no_sources": 1}
    assert (figures["share_approved"], figures["share_of_claims_supported"]) == (0.333, 0.75)
    assert 0 < figures["mean_length_error"] < 0.05
    assert figures["per_brief"]["calls"] == 3.7
    assert figures["per_brief"]["cost"]["USD"] > 0
