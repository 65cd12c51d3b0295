"""A worker's CPU, with that of its subprocesses, for an article of 1,500 words with a full dossier.

The sources are this manual's how-to and operations pages, and the scripted writer puts its draft together from their
sentences and code. The editor passes it, so an article takes five calls, and a second look if a claim is in doubt.
Each article has its own copy of the sources with a word added to every sentence, so that nothing which the worker
remembers of one article's text serves the next. With `--together` they are written at once, as a batch is, and
push each other out of the worker's caches.
"""

import argparse
import json
import re
import statistics
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import psutil

from copydesk_worker.workflows.article.checks import count_words
from testbed.model_server import Call
from testbed.rig import rig
from testbed.team import PLAN, cited, passages, team

WORDS, TARGET = 1500, 150
MANUAL = [Path(__file__).parents[1] / "docs" / name for name in ("how-to", "operations")]
TOPIC = "How to run batches of articles on a server: workers, models, budgets and publishing"
HEADINGS = ["Connect a model", "Submit a batch", "Cap spending", "Review and publish", "Add workers", "Back up"]
ADDED = ["too", "also", "then", "here", "there", "again", "still", "now", "thus", "so", "yet", "once"]


def draft(call: Call) -> str:
    """Paragraphs of three sentences, from each source in turn. Every third has a block of code."""
    sentences, blocks = [], []
    for number, text in passages(call).items():
        blocks += re.findall(r"(?ms)^```sh\n.*?^```", text)
        prose = " ".join(re.sub(r"(?ms)^```.*?^```|^[#|-][^\n]*", "", text).split())
        plain = (each for each in re.split(r"(?<=\.) ", prose) if re.fullmatch(r"[A-Z][^\[\]<>\"/:]{50,200}\.", each))
        sentences.append([f"{each[:-1]} [{number}]." for each in plain])
    triples = [[" ".join(own[at : at + 3]) for at in range(0, len(own), 3)] for own in sentences]
    parts, words, headings = [f"# {TOPIC}"], 0, HEADINGS.copy()
    for place, paragraph in enumerate(each for row in zip_longest(*triples) for each in row if each):
        if words >= WORDS:
            break
        if place and headings and words >= WORDS - len(headings) * WORDS / len(HEADINGS):
            parts.append(f"## {headings.pop(0)}")
        new = [paragraph, *([blocks.pop()] if blocks and place % 3 == 2 else [])]
        parts, words = parts + new, words + count_words(" ".join(new))
    return "\n\n".join(parts)


def cpu_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


def measure(count: int, folders: list[Path], topic: str, text: str | None, together: bool = False) -> float:
    queries = json.dumps({"language": "en", "queries": [topic] if text else HEADINGS})
    headings = re.findall(r"(?m)^## (.*)", text) if text else HEADINGS
    plan = json.dumps(PLAN | {"sections": [{"heading": each, "queries": [each]} for each in headings]})
    with rig() as system:
        fleet, model, taken = system.fleet, system.model, []
        writer = cited(re.sub(r"(\[\d+\])+", "[n]", text)) if text else draft
        model.answer = team(researcher=[queries], planner=[plan], writer=[writer])
        worker = psutil.Process(fleet.worker(plugins="", models__default__context=64_000).pid)
        desks = []
        for number in range(count + 1):
            added = f" {ADDED[number % len(ADDED)]}" * (number // len(ADDED) + 1)
            (copy := Path(f"copy{number}")).mkdir()
            for file in (file for folder in folders for file in folder.glob("*.md")):
                (copy / file.name).write_text(re.sub(r"(?<=[a-z]{3})(?=\.\s)", added, file.read_text("utf-8")), "utf-8")
            fleet.desk.library.add(copy, collection=copy.name)
            desks.append(fleet.client(profiles={"default": {"collection": copy.name, "max_revisions": 0}}))
        # The first article pays for the imports.
        for group in [desks[:1], desks[1:]] if together else [[each] for each in desks]:
            model.calls, before = [], cpu_seconds(worker)
            for job in map(fleet.wait, [desk.submit(topic=topic, words=WORDS) for desk in group]):
                assert job.result, job.error
            taken.append((cpu_seconds(worker) - before) * 1000 / len(group))
    print(
        f"{count_words(job.result['markdown']):,} words from {job.result['dossier']['tokens']:,} tokens of evidence; "
        f"claims: {dict(Counter(each['verdict'] for each in job.result['review']['claims']))}\n"
        f"calls: {' '.join(dict.fromkeys(call.role for call in model.calls))}\n"
        f"ms of CPU for each article: {' '.join(f'{each:.0f}' for each in taken[1:])}"
    )
    return statistics.median(taken[1:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--articles", type=int, default=11)
    parser.add_argument("--sources", type=lambda name: [Path(name).resolve()], default=MANUAL, help="of Markdown files")
    parser.add_argument("--draft", type=lambda name: Path(name).read_text("utf-8"), help="what the writer answers")
    parser.add_argument("--together", action="store_true", help="write them all at once, and give the mean")
    args = parser.parse_args()
    topic = args.draft.partition("\n")[0].lstrip("# ") if args.draft else TOPIC
    taken = measure(args.articles, args.sources, topic, args.draft, args.together)
    print(f"{'mean' if args.together else 'median'} {taken:.0f} ms; the target is {TARGET}")
