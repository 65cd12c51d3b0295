"""One sentence, heading or block of code against the sources that it cites."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from copydesk_worker.workflows.article.checks import commands
from copydesk_worker.workflows.article.checks.amounts import Use, may_follow, misused
from copydesk_worker.workflows.article.checks.changes import Finding, changes, changes_in_translation
from copydesk_worker.workflows.article.checks.coverage import is_mostly_lacking
from copydesk_worker.workflows.article.checks.dates import Date, take_dates
from copydesk_worker.workflows.article.checks.evidence import Evidence, evidence, gives_date, gives_figure, is_copied
from copydesk_worker.workflows.article.checks.figures import Figure, narrow
from copydesk_worker.workflows.article.checks.names import (
    PLATFORMS,
    Name,
    ends_otherwise,
    has_name,
    names,
    replaced,
    rivals,
)
from copydesk_worker.workflows.article.checks.quotations import (
    SAYING,
    SPEECH,
    copied_from,
    drops_a_negation,
    is_misquoted,
    quotations,
)
from copydesk_worker.workflows.article.checks.reading import (
    Nearby,
    Reading,
    Sources,
    Stretch,
    evidence_for,
    nearby,
    read,
    read_one,
    terms,
)
from copydesk_worker.workflows.article.checks.scripts import has_known_numerals, is_same_language, language_of
from copydesk_worker.workflows.article.checks.sentences import Sentence
from copydesk_worker.workflows.article.checks.statements import (
    is_advice,
    is_small_count,
    is_statistic,
    is_step,
    prose,
    stated_figures,
    states_a_fact,
)
from copydesk_worker.workflows.article.checks.words import HAN, INLINE_CODE, plain, shorten, tokens

COPIED = "A long stretch is copied from"
_UNCITED_COPY = 20
_CITED_COPY = 60
_MOST_FINDINGS = 8
# A "sentence" can be a whole page. This many of its names or figures are compared closely.
_MOST_COMPARED = 20
# Each is looked up with all of its sentence, so a page of them would hold the worker up for minutes.
_MOST_FIGURES = 100
_CLOSEST = 6
_ANCHORS = 4


class Assessment(NamedTuple):
    faults: list[str]
    """What is certainly wrong."""
    doubts: list[str]
    """What may be wrong, and may be a good paraphrase."""


def assess(sentence: Sentence, sources: Sources | Sequence[str], given: str = "", proof: str = "") -> Assessment:
    """`sources[n - 1]` is the whole text of source n, and `proof` that of the passages that a reviewer has quoted.

    What is in `given`, the user's own brief, needs no source. For many sentences, `read` the sources first.
    """
    found = Assessment([], [])
    sources = sources if isinstance(sources, Sources) else read(tuple(sources))
    for reason, certain in _findings(sentence, sources, given, proof):
        kept = found.faults if certain else found.doubts
        if reason not in kept and len(kept) < _MOST_FINDINGS:
            kept.append(reason)
        if len(found.faults) == _MOST_FINDINGS:
            break
    return found


@dataclass
class _Claim:
    sentence: Sentence
    numbers: list[int]
    sources: Sources
    given: Reading
    proof: Reading

    @cached_property
    def text(self) -> str:
        return prose(self.sentence)

    @cached_property
    def words(self) -> str:
        """With what it has in backticks."""
        return narrow(plain(self.sentence.text))

    @cached_property
    def terms(self) -> set[str]:
        return terms(self.words)

    @cached_property
    def names(self) -> list[Name]:
        return list(islice(names(self.text, titled=self.sentence.kind == "heading"), _MOST_COMPARED))

    @cached_property
    def cited(self) -> list[Reading]:
        return [self.sources.each[number - 1] for number in self.numbers]

    @cached_property
    def compared(self) -> list[Reading]:
        return self.cited or [self.sources.whole]

    @cached_property
    def near(self) -> Nearby:
        if not self.proof.text:
            return nearby(self.terms, self.compared, _CLOSEST)
        # The sources' own closest stay, since a reviewer may quote the wrong passage for a true sentence.
        quoted, others = nearby(self.terms, [self.proof], _CLOSEST), nearby(self.terms, self.compared, 2)
        return Nearby([*dict.fromkeys(quoted.closest + others.closest)], self.proof.stretches + others.around)

    @cached_property
    def translated(self) -> bool:
        """Whether it may be in another language than its evidence, so that their words cannot be compared."""
        ours = language_of(self.text)
        theirs = {each.language for each in self.cited} or self.sources.languages
        return ours == "other" or not all(is_same_language(ours, each) for each in theirs)

    @cached_property
    def is_own_step(self) -> bool:
        """A step that the writer adds, and credits to no source."""
        return not self.sentence.own and is_step(self.sentence) and not states_a_fact(self.sentence)

    @cached_property
    def examples(self) -> Reading:
        """The article's own blocks of code, which answer for what they hold."""
        return read_one(self.sentence.examples)

    @property
    def at_hand(self) -> list[Reading]:
        return [self.sources.whole, self.examples]

    @cached_property
    def is_well_anchored(self) -> bool:
        """Its sources have so many of its names that one detail more asks for no proof. A proof must have it all."""
        return not self.proof.text and sum(has_name(each, self.compared) for each in self.names) >= _ANCHORS

    def saying(self, name: Name) -> list[Stretch]:
        """The stretches that say what it says of this name."""
        rest = self.terms - terms(name.text)
        return [each for each in self.near.closest[:3] if len(rest & each.terms) >= max(len(rest) / 2, 1)]

    def in_place_of(self, name: Name, text: str) -> str | None:
        return next(filter(None, (replaced(name, text, each) for each in self.saying(name))), None)

    @property
    def where(self) -> str:
        if not self.numbers:
            return "any source"
        *others, last = map(str, self.numbers[:10])
        return f"sources {', '.join(others)} and {last}" if others else f"source {last}"

    def lacks(self, kind: str, words: str, *, certain: bool) -> Finding:
        return Finding(f'The {kind} "{shorten(words)}" is not in {self.where}.', certain)

    def needs_a_source(self, kind: str, words: str, *, certain: bool = True) -> Finding:
        if self.numbers:
            return self.lacks(kind, words, certain=certain)
        return Finding(f'The {kind} "{shorten(words)}" has no citation.', certain)


def _findings(sentence: Sentence, sources: Sources, given: str, proof: str) -> Iterator[Finding]:
    numbers = [number for number in sentence.cites if 1 <= number <= len(sources.each)]
    if sentence.own:
        missing = (n for n in sentence.cites if not 1 <= n <= len(sources.each))
        yield from (Finding(f"The citation [{n}] leads to no source.", True) for n in missing)
    if sentence.cites and not numbers:
        return
    claim = _Claim(sentence, numbers, sources, read_one(given), read_one(proof))
    yield from _code(claim)
    if sentence.kind == "code":
        return
    if sentence.own or not is_advice(claim.text):
        yield from _figures(claim)
        yield from _quotations(claim)
    limit, lead_in = (_CITED_COPY, sentence.lead_in) if numbers else (_UNCITED_COPY, "")
    if source := copied_from(claim.text, plain(lead_in), sources, limit=limit):
        lack = "quotation marks" if numbers else "credit"
        reason = f"{COPIED} source {source} without {lack}: reword it, or quote and cite it."
        yield Finding(reason, True)
    yield from _names(claim)
    if not claim.text.endswith(("?", "？")):
        if closest := claim.near.closest:
            apart = bool(HAN.search(claim.text)) != bool(HAN.search(closest[0].text))
            yield from (changes_in_translation if apart and claim.translated else changes)(claim.words, closest)
        yield from _coverage(claim)


def _code(claim: _Claim) -> Iterator[Finding]:
    text = claim.sentence.text
    if claim.sentence.kind == "code":
        found = list(commands.in_block(text, claim.sources.whole))
    else:
        found = list(commands.in_prose(claim.text))
        for code in INLINE_CODE.findall(text):
            found += commands.in_line(code.strip("` "), claim.sources.whole)
    for used in dict.fromkeys(found):
        if commands.is_the_articles_own(used, claim.sentence):
            continue
        if commands.is_given(used, [*claim.compared, claim.given]):
            continue
        if not commands.is_given(used, [claim.sources.whole]):
            # A sentence with no citation of its own may be about a function of the article's example.
            certain = used.certain and (used.kind != "name" or claim.sentence.own)
            certain &= not commands.is_beside_the_subject(used, claim.given)
            if claim.sentence.own and (at := claim.words.find(f"`{used.text}`") + 1):
                certain |= bool(claim.in_place_of(Name(used.text, at, at + len(used.text), sure=True), claim.words))
            yield Finding(f'The {used.kind} "{shorten(used.text)}" is not in any source.', certain)
        # An example draws on all that the article has explained, so only a sentence answers for its citation.
        elif claim.sentence.own and not _needs_no_citation(used, claim):
            yield claim.lacks(used.kind, used.text, certain=False)


def _needs_no_citation(used: commands.Used, claim: _Claim) -> bool:
    """For what only another source has: a table sets commands side by side, and a sentence explains its example."""
    if used.kind == "name":
        return any(terms(used.text) <= each.terms for each in claim.compared) and used.text.isalpha()
    return (used.kind == "command" and claim.sentence.kind == "row") or commands.is_given(used, [claim.examples])


def _figures(claim: _Claim) -> Iterator[Finding]:
    own = claim.sentence.own
    dates, rest = take_dates(claim.text, sure=True)

    def missing(kind: str, stated: Date | Figure) -> Iterator[Finding]:
        follows = claim.cited and may_follow(stated, claim.text, claim.near.closest, claim.cited)
        if not (follows and claim.is_well_anchored):
            yield claim.needs_a_source(kind, stated.text, certain=not follows)

    found_figures = stated_figures(rest)
    if max(len(dates), len(found_figures)) > _MOST_FIGURES:
        yield Finding(f"It has more than {_MOST_FIGURES} figures, too many to check.", False)
    for date in dates[:_MOST_FIGURES]:
        if (own or date.year or date.days[0][1]) and not _is_given(date, rest, claim):
            yield from missing("date", date)
    # A year that a date names stands or falls with that date.
    years = {date.year for date in dates}
    for place, figure in enumerate(found_figures[:_MOST_FIGURES]):
        if (figure.is_year and figure.values[0] in years) or gives_figure(figure, rest, [claim.given.evidence]):
            continue
        if _is_given(figure, rest, claim):
            if place < _MOST_COMPARED and (found := misused(Use(figure, rest), claim.near.closest, claim.cited)):
                yield found
        elif _is_excused(figure, claim):
            continue
        elif figure.is_year or figure.years:
            # An introduction may name its subject, "the crisis of 1973", if the research has that year at all.
            if own or (figure.is_year and not gives_figure(figure, rest, [claim.sources.whole.evidence])):
                yield from missing("date", figure)
        elif is_small_count(figure) and not figure.unit and rest.endswith((":", "：")):
            # It counts the items of the list that it leads in.
            continue
        elif own or is_statistic(figure, rest) or (claim.cited and not is_small_count(figure)):
            yield from missing("number", figure)


def _is_excused(figure: Figure, claim: _Claim) -> bool:
    """It is a setting of the article's own example, or a count that a source may spell in words that are not known."""
    if figure.percent:
        return False
    if not (claim.sentence.own or figure.is_year) and figure.text in claim.examples.names:
        return True
    return figure.values[0] <= 20 and not all(map(_is_readable, claim.cited))


def _is_readable(source: Reading) -> bool:
    return source.language != "other" or has_known_numerals(source.text)


def _is_given(stated: Date | Figure, text: str, claim: _Claim) -> bool:
    def given_by(sources: Sequence[Evidence]) -> bool:
        return gives_date(stated, sources) if isinstance(stated, Date) else gives_figure(stated, text, sources)

    if any(is_copied(stated, text, each.text) for each in claim.cited if each.is_short):
        return True
    # Most are written as their source writes them, which spares reading all its figures.
    written = terms(stated.text)
    likely = (at.text for each in claim.cited for at in each.having(written, claim.terms)[:1])
    if written and any(given_by([evidence(each)]) for each in likely):
        return True
    return given_by([claim.given.evidence, *evidence_for(stated, text, claim.cited)])


def _quotations(claim: _Claim) -> Iterator[Finding]:
    quoted = dict.fromkeys(quotations(text := claim.text))
    if not quoted:
        return
    cited, spoken = [each.text for each in claim.cited], SPEECH.search(text) and not SAYING.search(text)
    for quote in quoted if claim.sentence.own or spoken else ():
        if quote in claim.given.text:
            continue
        if is_misquoted(quote, text, cited):
            # Where nobody is said to speak, the marks may hold a title or a term. Not so if a word was changed.
            words = set(tokens(quote))
            changed = any(len(words) / 2 < len(words.intersection(tokens(at.text))) for at in claim.near.closest)
            yield claim.needs_a_source("quotation", quote, certain=bool(spoken) or changed)
        elif drops_a_negation(quote, cited):
            yield Finding(f'The ellipsis in "{shorten(quote)}" leaves out a negation.', True)


def _names(claim: _Claim) -> Iterator[Finding]:
    for name in claim.names:
        known = [*claim.compared, claim.given]
        found = has_name(name, known)
        if (found and not ends_otherwise(name, known)) or not _would_be_spelled_so(name, claim):
            continue
        if claim.is_own_step and (name.text.lower() in PLATFORMS or has_name(name, claim.at_hand)):
            continue
        if other := claim.in_place_of(name, claim.text):
            reason = f'The name "{shorten(name.text)}" is not in {claim.where}, which has "{shorten(other)}" there.'
            anywhere = [claim.sources.whole]
            yield Finding(reason, not has_name(name, anywhere) or ends_otherwise(name, anywhere))
        elif found:
            continue
        elif not name.sure:
            if any(each.sure or "`" in at.text for at in claim.saying(name)[:1] for each in rivals(claim.text, at)):
                yield claim.lacks("name", name.text, certain=False)
        elif has_name(name, [claim.sources.whole]):
            # An abbreviation that the research uses anywhere is a term of the field.
            if not name.text.isupper():
                yield claim.lacks("name", name.text, certain=False)
        elif not claim.is_well_anchored or claim.text.endswith((", ", " and ", " or "), 0, name.start):
            # A reviewer has looked for proof, and no source has the name. Chinese ones may have it in their script.
            english = claim.sources.languages == {"English"}
            yield claim.lacks("name", name.text, certain=bool(claim.proof.text) and english and name.has_one_spelling)


def _would_be_spelled_so(name: Name, claim: _Claim) -> bool:
    """A Chinese sentence keeps an English source's names in their own letters. Other translations change them."""
    if not HAN.search(claim.text) or HAN.search(name.text):
        return not claim.translated
    # A source that writes every name in Chinese may have this one too.
    return any(term.isascii() and term.isalpha() for each in claim.compared for term in each.terms)


def _coverage(claim: _Claim) -> Iterator[Finding]:
    sentence, evidence = claim.sentence, [*claim.near.around, *claim.given.stretches]
    # Coverage asks for proof. Where there is one, or the citation is a neighbour's, only other matter raises a doubt.
    if not is_mostly_lacking(claim.words, claim.names, evidence, lenient=bool(claim.proof.text) or not sentence.own):
        return
    runs_on = claim.cited and sentence.kind != "heading" and not claim.text.endswith((":", "："))
    if (runs_on or states_a_fact(sentence)) and not (claim.translated or claim.is_own_step):
        yield Finding(f"Most of its words are not in {claim.where}.")
