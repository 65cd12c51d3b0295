"""How well and how quickly the library searches.

    python -m bench.retrieval accuracy xquad.en.json xquad.zh.json
    python -m bench.retrieval speed [--passages 100000]

XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0) is at https://github.com/google-deepmind/xquad.
"""

import argparse
import json
import random
import statistics
import string
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from itertools import accumulate
from pathlib import Path

from copydesk import Client, embedded
from testbed.servers import make_home

FIRST, IN_FIVE, P95_MS = 0.92, 0.985, 200


@contextmanager
def empty_library(**settings: object) -> Iterator[Client]:
    # In a folder of its own, so that no copydesk.toml or .env of the developer's is read.
    with (
        tempfile.TemporaryDirectory(prefix="copydesk-bench-") as folder,
        chdir(folder),
        embedded.postgres(make_home(Path(folder, "home"))) as url,
        Client(database_url=url, **settings) as desk,
    ):
        Path("documents").mkdir()
        yield desk


def paragraphs(file: Path) -> list[dict]:
    return [each for article in json.loads(file.read_text("utf-8"))["data"] for each in article["paragraphs"]]


def accuracy(documents: Path, questions: Path, models: dict) -> bool:
    """Each paragraph is a file with no title. A hit is right if it is a passage of the question's paragraph."""
    texts, asked = paragraphs(documents), paragraphs(questions)
    with empty_library(models=models) as desk:
        for number, paragraph in enumerate(texts):
            Path("documents", f"p{number}.txt").write_text(paragraph["context"], "utf-8")
        if problem := desk.library.add("documents").embedding_problem:
            sys.exit(problem)
        results = [
            [hit.source == f"p{number}.txt" for hit in desk.library.search(question["question"], limit=5)]
            for number, paragraph in enumerate(asked)
            for question in paragraph["qas"]
        ]
    first, in_five = (statistics.mean(any(right[:depth]) for right in results) for depth in (1, 5))
    print(f"{len(results)} questions of {questions.name} in {documents.name}: first {first:.1%}, in five {in_five:.1%}")
    return documents != questions or (first >= FIRST and in_five >= IN_FIVE)


class Language:
    """200,000 made-up words, used by Zipf's law. Only ten are stop words, so more are common than in real text."""

    def __init__(self, name: str) -> None:
        self.random = rng = random.Random(name)
        if name == "en":
            self.space, self.stop, self.passage_words = " ", ".", 100
            words = ["the", "of", "and", "to", "a", "in", "is", "that", "it", "for"]
            words += ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 8))) for _ in range(200_000)]
        else:
            self.space, self.stop, self.passage_words = "", "。", 110
            characters = [chr(0x4E00 + rank) for rank in range(5000)]
            usage = list(accumulate(1 / (rank + 10) for rank in range(5000)))
            sizes = rng.choices([1, 2, 3, 4], [1, 14, 3, 2], k=200_000)
            words = characters[:10] + ["".join(rng.choices(characters, cum_weights=usage, k=size)) for size in sizes]
        self.words, self.usage = words, list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def passage(self) -> list[str]:
        return self.random.choices(self.words, cum_weights=self.usage, k=self.passage_words)

    def text(self, words: list[str]) -> str:
        return self.space.join(self.space.join(words[at : at + 15]) + self.stop for at in range(0, len(words), 15))


def speed(name: str, passages: int, queries: int) -> bool:
    """A query is 3 to 15 words in a row from a passage, so it has common words as often as the text does."""
    language, asked = Language(name), []
    with empty_library() as desk:
        for number in range(passages // 50):
            document = [language.passage() for _ in range(50)]
            asked += [language.space.join(words[: language.random.randint(3, 15)]) for words in document[:5]]
            Path("documents", f"d{number}.txt").write_text("\n\n".join(map(language.text, document)), "utf-8")
        start = time.perf_counter()
        desk.library.add("documents")
        adding = time.perf_counter() - start
        stored = sum(document.passages for document in desk.library.list())
        times = []
        for query in language.random.choices(asked, k=queries):
            start = time.perf_counter()
            hits = desk.library.search(query)
            times.append((time.perf_counter() - start) * 1000)
            assert hits or set(query.split()) <= set(language.words[:10]), query
    p95 = statistics.quantiles(times, n=20)[-1]
    print(
        f"{name}: {stored:,} passages added in {adding:.0f} s; {queries} searches: "
        f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, slowest {max(times):.0f} ms"
    )
    return p95 < P95_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("accuracy")
    command.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    command.add_argument("--embedding", nargs=2, metavar=("BASE_URL", "MODEL"), help="an endpoint that needs no key")
    command.add_argument("--across", action="store_true", help="also ask each file's questions of the first's text")
    command = commands.add_parser("speed")
    command.add_argument("--passages", type=int, default=100_000)
    command.add_argument("--queries", type=int, default=300)
    command.add_argument("--languages", nargs="+", choices=["en", "zh"], default=["en", "zh"])
    args = parser.parse_args()
    if args.command == "speed":
        met = [speed(name, args.passages, args.queries) for name in args.languages]
    else:
        models = {"embedding": {"base_url": args.embedding[0], "name": args.embedding[1]}} if args.embedding else {}
        pairs = [(file, file) for file in args.files]
        pairs += [(args.files[0], file) for file in args.files[1:] if args.across]
        met = [accuracy(*pair, models) for pair in pairs]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
