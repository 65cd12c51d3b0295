"""Whether correct articles pass the code checks, and how many faults planted in them are caught.

The folder holds xquad.en.json and xquad.zh.json, from https://github.com/google-deepmind/xquad.
Faults are placed with this file's own patterns, so that what the checks cannot read is planted too.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import yaml

from copydesk_worker.workflows.article.checks import assess, split, text_faults

LEAST_PASSING = 18
LEAST_CAUGHT = 0.95

MONTHS = "January February March April May June July August September October November December"
NUMBERS = "two three four five six seven eight nine ten eleven twelve seventeen twenty thirty forty"
HAN = "二三四五六七八九"
DATE = re.compile(
    rf"(?<![\d,.])(?:1\d|20)\d\d(?![\d,.]?\d|[万亿转毫])|\d+(?= ?(?:[月日]|世纪|年代))"
    rf"|\b(?:{MONTHS.replace(' ', '|')})\b"
    rf"|\d+(?= (?:{MONTHS.replace(' ', '|')}))|[〇一十{HAN}]+(?=[月日]|世纪|年代)|[一二][〇一{HAN}]{{3}}(?=年)"
)
NUMBER = re.compile(
    rf"\d+(?:[,.]\d+)*|\b(?i:{NUMBERS.replace(' ', '|')})\b|(?<=分之)[一十{HAN}]+"
    rf"|[一十百千万亿零两{HAN}]+(?=[余多]?(?:[个名人位次天岁倍任种条转分成缸]|公里|英里|美元|千克|米|年))"
)
QUOTATION = re.compile(r'"[^"\n]+"|“[^”\n]+”')
CITATION = re.compile(r"\[\d+\]")


class Article(NamedTuple):
    name: str
    body: str
    language: str
    words: int
    passages: list[str]

    def faults(self, body):
        headings = re.findall(r"^## (.+)", self.body, re.MULTILINE)
        found = text_faults(body, language=self.language, words=self.words, headings=headings)
        return found + [fault for sentence in split(body) for fault in assess(sentence, self.passages).faults]


def articles(folder, name):
    sources = {
        (language, each["title"]): each["paragraphs"]
        for language in ("en", "zh")
        for each in json.loads((folder / f"xquad.{language}.json").read_text(encoding="utf-8"))["data"]
    }
    for path in sorted((Path(__file__).parent / "articles" / name).glob("*-*.md")):
        _, header, text = path.read_text(encoding="utf-8").split("---\n", 2)
        about = yaml.safe_load(header)
        xquad = about["xquad"]
        paragraphs = sources[xquad["language"], xquad["title"]]
        passages = [f"{xquad['title'].replace('_', ' ')}\n{paragraphs[at]['context']}" for at in xquad["paragraphs"]]
        yield Article(path.stem, text.partition("\n")[2].strip(), about["language"], about["words"], passages)


def places(article):
    """Every (kind, match) that a fault can go in. Figures and quotations count if a citation closes their sentence."""
    yield from (("citation", match) for match in CITATION.finditer(article.body))
    text = re.sub(r"\[\d+\]|^\d\. ", lambda match: "\0" * len(match[0]), article.body, flags=re.MULTILINE)

    def cited(match):
        return re.match(r"(?:(?![。？\n]|[a-z]{2}[.?] [A-Z]).)*?\0", text[match.end() :])

    for match in filter(cited, QUOTATION.finditer(text)):
        # Shorter ones are terms, and capitals mark a title.
        words = match[0][1:-1].split()
        if (len(words) >= 3 and words[-1].islower()) or len(re.findall("[一-鿿]", match[0])) >= 8:
            translated = not match[0][1:-1].isascii() and not re.search("[一-鿿]", article.passages[0])
            yield "translated quotation" if translated else "quotation", match
    yield from (("date", match) for match in filter(cited, DATE.finditer(text)))
    for match in filter(cited, NUMBER.finditer(DATE.sub(lambda match: "_" * len(match[0]), text))):
        # 一 alone is the indefinite article.
        if match[0] != "一":
            yield "number", match


def changed(kind, old, rng):
    def other(choices, than):
        return rng.choice([each for each in choices if each != than])

    if kind == "citation":
        return f"[{rng.choice([0, *range(6, 40)])}]"
    if kind.endswith("quotation"):
        word = rng.choice(list(re.finditer(r"[A-Za-z]+|[一-鿿]{2}", old)))
        new = other(
            ["never", "great", "money", "people"] if word[0].isascii() else ["从不", "巨大", "资金", "人们"], word[0]
        )
        return old[: word.start()] + new + old[word.end() :]
    if old in MONTHS.split():
        return other(MONTHS.split(), old)
    if old.lower() in NUMBERS.split():
        new = other(NUMBERS.split(), old.lower())
        return new.capitalize() if old.istitle() else new
    digits = [at for at, each in enumerate(old) if each in f"0123456789一两〇{HAN}"]
    if not digits:
        return rng.choice(HAN) + old
    # A year moves by years or decades. An amount keeps its trailing zeros, as a wrong round number is still round.
    if kind == "date" and len(old) == 4:
        at = rng.choice(digits[-2:])
    else:
        at = rng.choice([at for at in digits if old[at] != "0"] or digits)
    new = other("123456789" if old[at].isdigit() else HAN, old[at].replace("两", "二"))
    return old[:at] + new + old[at + 1 :]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=["first", "second"], default="first", help="which twenty articles")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the faults that are missed")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    passes, planted, caught = [], Counter(), Counter()
    for article in articles(arguments.folder, arguments.set):
        before = article.faults(article.body)
        passes.append(not before)
        for fault in before:
            print(f"{article.name}: {fault}")
        # One fault at a time, in every place that can take one.
        for kind, match in places(article):
            new = changed(kind, match[0], rng)
            found = set(article.faults(article.body[: match.start()] + new + article.body[match.end() :])) - set(before)
            planted[kind] += 1
            caught[kind] += bool(found)
            if arguments.show and not found:
                around = f"{article.body[: match.start()][-25:]}<{match[0]} → {new}>{article.body[match.end() :][:25]}"
                print(f"missed in {article.name}: {around!r}")
    print(f"correct articles that pass: {sum(passes)} of {len(passes)} (target: at least {LEAST_PASSING})")
    for kind in sorted(planted):
        print(f"{kind}: {caught[kind]} of {planted[kind]} caught, {caught[kind] / planted[kind]:.1%}")
    share = caught.total() / planted.total()
    print(f"all: {caught.total()} of {planted.total()} caught, {share:.1%} (target: at least {LEAST_CAUGHT:.0%})")
    return 0 if sum(passes) >= LEAST_PASSING and share >= LEAST_CAUGHT else 1


if __name__ == "__main__":
    sys.exit(main())
