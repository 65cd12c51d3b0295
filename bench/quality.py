"""Writes an article for each brief, with your own settings, model and sources, and reports how they came out.

    python -m bench.quality BRIEFS [options of `copydesk run`, such as --limit 5, --profile NAME, --sources DIR]

BRIEFS is any batch file. In JSONL, a `prompt` is taken as the topic, as in DeepResearch Bench's query.jsonl
(github.com/Ayanami0730/deep_research_bench). The calls are real, and cost what they cost.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from copydesk import Client, Job
from copydesk_core.base.text import read_text


def run(briefs: Path, options: Sequence[str]) -> list[Job]:
    with tempfile.TemporaryDirectory(prefix="copydesk-bench-") as folder:
        if briefs.suffix == ".jsonl":
            rows = [json.loads(line) for line in read_text(briefs, max_mb=100).split("\n") if line.strip()]
            briefs = Path(folder, briefs.name)
            briefs.write_text("".join(json.dumps(_as_job(row)) + "\n" for row in rows))
        command = [sys.executable, "-m", "copydesk", "run", briefs, "--again", "--json", "-o", folder, *options]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        sys.exit(done.returncode)
    with Client() as desk:
        return list(desk.jobs(batch=json.loads(done.stdout)["id"]))


def figures(jobs: Sequence[Job]) -> dict[str, Any]:
    """Verdicts are those of the reviewer's model, so they are only as good as it is."""
    reviews = [job.result["review"] for job in jobs if job.result]
    verdicts = Counter(claim["verdict"] for review in reviews for claim in review["claims"])
    claims = verdicts.total() - verdicts["no_claim"]
    errors = [abs(review["words"] / review["words_asked"] - 1) for review in reviews]
    costs: dict[str, float] = {}
    for usage in (job.usage for job in jobs if job.usage.cost is not None):
        costs[str(usage.currency)] = costs.get(str(usage.currency), 0) + (usage.cost or 0) / len(jobs)
    return {
        "briefs": len(jobs),
        "outcomes": Counter(job.error.code if job.error else job.state.value for job in jobs),
        "share_approved": round(sum(review["approved"] for review in reviews) / len(jobs), 3),
        "sentences": verdicts,
        "share_of_claims_supported": round(verdicts["supported"] / claims, 3) if claims else None,
        "mean_length_error": round(statistics.mean(errors), 3) if errors else None,
        "per_brief": {
            name: round(statistics.mean(getattr(job.usage, name) for job in jobs), 1)
            for name in ("calls", "searches", "input_tokens", "output_tokens")
        }
        | {"cost": costs or None},
    }


def _as_job(row: dict[str, Any]) -> dict[str, Any]:
    return {"topic": row["prompt"], "language": row.get("language")} if "prompt" in row else row


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    print(json.dumps(figures(run(Path(sys.argv[1]), sys.argv[2:])), indent=2))
