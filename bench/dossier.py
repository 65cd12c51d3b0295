"""Whether what an article needs reaches its writer, from a library that is mostly about other things.

    python -m bench.dossier FOLDER --unrelated xquad.en.json xquad.zh.json [--replies bench/dossier_replies]

FOLDER has `briefs.jsonl`, and a folder of documents for each brief. A brief has an article's fields, its folder's name
as `sources`, and `must_reach_the_writer`, a list of strings. All of the folders go into one library.

The replies in `bench/dossier_replies` are model-written, for briefs on the manual of astral-sh/uv, the recipes of
Anduin2017/HowToCook, and the guides and posts of pypa/packaging.python.org and pypi/warehouse.

The model is a script. It answers the researcher and the planner from REPLIES/SOURCES/ROLE.json or, with no such file,
with nothing usable, which leaves the research only the topic and the keywords.

XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0) is at https://github.com/google-deepmind/xquad.
"""

import argparse
import json
import sys
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path

from bench.retrieval import paragraphs
from testbed.model_server import Call
from testbed.rig import Rig, rig

# The share of the strings that must arrive, by context.
TARGETS = {64_000: 1.0, 16_000: 0.8}
_FIELDS = ("topic", "words", "keywords", "audience", "tone")


def answer(replies: Path | None, call: Call) -> str:
    if replies and (file := replies / f"{call.role}.json").exists():
        return file.read_text("utf-8")
    return "# A title\n\nThis says little [1]." if call.role == "writer" else "{}"


def measure(system: Rig, brief: dict, context: int, replies: Path | None) -> bool:
    system.model.answer, system.model.calls = partial(answer, replies and replies / brief["sources"]), []
    desk = system.fleet.client(profiles={"default": {"models": {"default": f"c{context}"}, "max_revisions": 0}})
    job = system.fleet.wait(desk.submit({name: brief[name] for name in _FIELDS if name in brief}))
    if job.error:
        sys.exit(f"{brief['sources']}: {job.error.message}")
    planner, writer = (
        [call.prompt for call in system.model.calls if call.role == role] for role in ("planner", "writer")
    )
    needed = brief["must_reach_the_writer"]
    missing = [each for each in needed if not any(each in prompt for prompt in writer)]
    account = job.result["dossier"]
    given = [each["source"] for each in account["documents"] if each["given"]]
    repeated = sum(takewhile(bool, map(eq, planner[0], writer[0])))
    print(
        f"{brief['sources']} at {context:,}: {len(needed) - len(missing)} of {len(needed)} strings; "
        f"{account['tokens']:,} of {account['limit']:,} tokens from {len(given)} documents, "
        f"{sum('unrelated/' in each for each in given)} of them unrelated; "
        f"{repeated / len(writer[0]):.0%} of the writer's request "
        f"repeats the planner's{f'; missing {missing}' if missing else ''}"
    )
    return len(needed) - len(missing) >= TARGETS[context] * len(needed)


def main() -> None:
    def path(name: str) -> Path:
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=path)
    parser.add_argument("--unrelated", nargs="*", type=path, default=[], help="XQuAD files: a document a paragraph")
    parser.add_argument("--replies", type=path)
    args = parser.parse_args()
    briefs = [json.loads(line) for line in (args.folder / "briefs.jsonl").read_text("utf-8").splitlines() if line]
    with rig() as system:
        Path("unrelated").mkdir()
        for number, paragraph in enumerate(each for file in args.unrelated for each in paragraphs(file)):
            Path("unrelated", f"p{number}.txt").write_text(paragraph["context"], "utf-8")
        folders = sorted({args.folder / brief["sources"] for brief in briefs})
        system.fleet.desk.library.add([*folders, *[Path("unrelated")] * bool(args.unrelated)])
        print(f"{len(system.fleet.desk.library.list())} documents")
        entries = {
            f"models__c{context}__{key}": value
            for context in TARGETS
            for key, value in {"base_url": system.model.url, "name": "script", "context": context}.items()
        }
        system.fleet.worker(**entries)
        met = [measure(system, brief, context, args.replies) for context in TARGETS for brief in briefs]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
