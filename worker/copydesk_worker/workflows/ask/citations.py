"""An answer's cited sentences against their passages, by the checks in code."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copydesk_core.base.markdown import outside_code
from copydesk_core.content.article import VERDICTS, Claim, Source, Verdict
from copydesk_worker.workflows.article import checks
from copydesk_worker.workflows.article.checks.words import shorten

# An answer is not published, so it may use its source's words.
_COPIED = "A long stretch is copied"
_MARKS = re.compile(r"(?:\[\d{1,3}\])+")


class Checked(NamedTuple):
    answer: str
    """An unsupported sentence has [?] in place of its citations."""
    claims: list[Claim]

    @property
    def findings(self) -> list[str]:
        flagged = (each for each in self.claims if each["verdict"] != "not_checked")
        return [f"{VERDICTS[each['verdict']]}: “{shorten(each['text'], 120)}” {each['reason']}" for each in flagged]


def checked(answer: str, sources: Sequence[Source], question: str, worked_out: str) -> Checked:
    """`worked_out` is what tools gave beside passages, such as a calculator's sums."""
    pieces, claims, done, length = list[str](), list[Claim](), 0, 0
    for sentence, verdict, reason in _verdicts(answer, sources, question, worked_out):
        before, written = answer[done : sentence.start], answer[sentence.start : sentence.end]
        written = _disowned(written) if verdict == "unsupported" else written
        start = length + len(before)
        pieces += [before, written]
        done, length = sentence.end, start + len(written)
        claims.append(
            Claim(
                text=sentence.text,
                passages=list(sentence.cites),
                verdict=verdict,
                reason=reason,
                checked_by="code" if reason else None,
                start=start,
                end=length,
            )
        )
    return Checked("".join(pieces) + answer[done:], claims)


def _verdicts(
    answer: str, sources: Sequence[Source], question: str, worked_out: str
) -> Iterator[tuple[checks.Sentence, Verdict, str]]:
    keys = ("title", "publisher", "date", "heading", "text")
    read = checks.read(tuple("\n".join(str(each.get(key, "")) for key in keys) for each in sources))

    def found(sentence: checks.Sentence, given: str) -> tuple[list[str], list[str]]:
        faults, doubts = checks.assess(sentence, read, given)
        return [each for each in faults if not each.startswith(_COPIED)], doubts

    for sentence in checks.units("", answer):
        # With no source cited, a number in brackets is the answer's own.
        if not (sources and sentence.cites):
            if "[?]" in sentence.text and "[?]" not in question and sentence.kind != "code":
                yield sentence, "doubtful", "Its citation leads to no passage."
            continue
        faults, doubts = found(sentence, f"{question}\n{worked_out}")
        if not sentence.own:
            # It only stands beside a citation, and an answer may say what its model knows.
            if faults:
                yield sentence, "doubtful", " ".join(faults)
            continue
        # A figure of the question's may be the asker's own case, or a guess that the answer has taken for a fact.
        doubts = doubts or found(sentence, worked_out)[0]
        yield sentence, "unsupported" if faults else "doubtful" if doubts else "not_checked", " ".join(faults or doubts)


def _disowned(written: str) -> str:
    marked = outside_code(written, lambda prose: _MARKS.sub("[?]", prose))
    # An item or a row may have its citation in the line that introduces it.
    text = written.rstrip("| ")
    return marked if marked != written else f"{text} [?]{written[len(text) :]}"
