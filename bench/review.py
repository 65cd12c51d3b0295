"""The balanced accuracy of the whole review, on 100 claims of each set that `bench.claims` describes.

    python -m bench.review FOLDER REQUESTS

A real worker runs `copydesk.check` behind `bench.gateway`, which writes its requests to the folder REQUESTS, one
subfolder for each set. Up to half of the claims are good, and all are from the "held" half of their set.
A claim counts as passed only if it would let an article through.
"""

import random
import sys
import threading
from pathlib import Path

from bench import claims
from bench.gateway import Gateway
from testbed.rig import rig

CLAIMS, A_JOB = 100, 20


def sample(folder, read):
    labelled = list(claims.claims(folder, read, "held"))
    chance = random.Random(claims.SEED)
    chance.shuffle(labelled)
    good = [each for each in labelled if each[1]][: CLAIMS // 2]
    picked = good + [each for each in labelled if not each[1]][: CLAIMS - len(good)]
    chance.shuffle(picked)
    return picked


def as_input(labelled):
    """A paragraph for each claim, which cites its own evidence."""
    paragraphs = [claims.citing(text, f"[{number}]") for number, (text, *_) in enumerate(labelled, start=1)]
    return {"text": "\n\n".join(paragraphs), "passages": ["\n\n".join(passages) for *_, passages in labelled]}


def passed(job):
    text = job.input["text"]
    stopped = [each for each in job.result["review"]["claims"] if each["verdict"] not in ("supported", "no_claim")]
    paragraphs = {text.count("\n\n", 0, each["start"]) for each in stopped}
    return [place not in paragraphs for place in range(A_JOB)]


def main(folder, requests):
    sets = {read.__name__: sample(folder, read) for read in (claims.citecheck, claims.wice, claims.ragtruth)}
    with Gateway(requests) as gateway, rig() as system:
        threading.Thread(target=gateway.serve_forever, daemon=True).start()
        entry = {"base_url": gateway.url, "context": 64_000, "timeout": 7200}
        models = {f"models__{name}__{key}": value for name in sets for key, value in (entry | {"name": name}).items()}
        system.fleet.worker(plugins="", **models)
        jobs = {}
        for name, labelled in sets.items():
            desk = system.fleet.client(profiles={"default": {"models": {"default": name}, "deadline_seconds": 7200}})
            groups = (labelled[start : start + A_JOB] for start in range(0, CLAIMS, A_JOB))
            jobs[name] = [desk.submit(workflow="copydesk.check", **as_input(group)) for group in groups]
        for name, labelled in sets.items():
            verdicts = [each for job in jobs[name] for each in passed(system.fleet.desk.wait(job.id))]
            right = {True: [], False: []}
            for (_, good, _), verdict in zip(labelled, verdicts, strict=True):
                right[good].append(good == verdict)
            good, bad = (f"{sum(each)} of {len(each)}" for each in right.values())
            accuracy = 50 * sum(sum(each) / len(each) for each in right.values())
            print(f"{name}: balanced accuracy {accuracy:.1f}; {good} good passed, {bad} bad stopped", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*(Path(each).resolve() for each in sys.argv[1:]))
