"""The numbers of sources, which differ between the team's prompts and the page that an editor reads."""

import re
from collections.abc import Callable
from typing import Any

from copydesk_core.content.article import Passage
from copydesk_core.content.references import shown
from copydesk_worker.workflows.article import drafts
from copydesk_worker.workflows.article.checks.words import CITATION
from copydesk_worker.workflows.article.state import ArticleState, Draft, Part, Plan, by_number, number_of

NO_PASSAGE = 999

Renumber = Callable[[int], int | str]

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_HAN_DIGITS = "一二三四五六七八九十"
_NOUN = r"(?:passage|source|reference|ref\.?|citation|footnote)"
_HAN_NOUN = r"(?:来源|來源|资料|資料|文献|文獻|引用|引文|出处|出處|参考|參考|脚注)"
_NUMBER = rf"(?:(?:\d{{1,3}}|{'|'.join(_CARDINALS)})(?![a-z\d]|[.,]\d)|[{_HAN_DIGITS}](?![{_HAN_DIGITS}]))"
# What makes a number a quantity, or a part of a word such as 一致 or 十分.
_COUNTED = (
    r"[下些个個条條次定直样起致般共律段句篇份种種项項点點分年克倍%]"
    r"| (?:times|more|of|per ?cent|(?:gram|word|line|sentence|year|day|hour|minute|degree)s?|[km]?g|ml)\b"
)
_LIST = rf"{_NUMBER}(?: ?(?:,? ?and|,? ?or|to|[,，、&和与及或至–-]) ?#?{_NUMBER})*"
_IN_A_NOTE = re.compile(
    rf"{drafts.LOOSE_CITATION.pattern}|(?:\b{_NOUN}s?|{_HAN_NOUN}) ?(?:#|no\.|number)? ?[(（]?{_LIST}"
    rf"(?!{_COUNTED})|(?<![\d.]){_LIST} ?[号號](?={_HAN_NOUN})"
    rf"|第 ?{_LIST} ?[个個条條篇份项項]?(?={_HAN_NOUN})"
    rf"|\b(?:{'|'.join(_ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th)) {_NOUN}(?!s| of\b)",
    re.IGNORECASE,
)
_IN_A_FINDING = re.compile(
    r"\[\d{1,3}\]|(?:\b(?:passage|source)s?|段落|来源|资料) ?\d{1,3}\b(?:(?:, |,? and |,? or |、)\d{1,3}\b)*",
    re.IGNORECASE,
)


def in_finding(finding: str, new: Renumber) -> str:
    return _IN_A_FINDING.sub(lambda mention: re.sub(r"\d+", lambda n: str(new(int(n[0]))), mention[0]), finding)


def in_note(note: str, new: Renumber) -> str:
    """A person writes "[2]", "sources 1-3", "the second source" or "来源二". What is right already stays as it is."""

    def renumbered(mention: re.Match[str]) -> str:
        old = _numbers(mention[0])
        if all(new(number) == number for number in old):
            return mention[0]
        noun = re.search(rf"{_NOUN}s?|{_HAN_NOUN}", mention[0], re.IGNORECASE)
        opened = "".join(re.findall("[(（]", mention[0]))
        return f"{noun[0] + ' ' if noun else ''}{opened}{''.join(f'[{new(number)}]' for number in old)}"

    return _IN_A_NOTE.sub(renumbered, note)


def named_in(note: str) -> list[int]:
    return [number for mention in _IN_A_NOTE.finditer(note) for number in _numbers(mention[0])]


def in_text(markdown: str, new: Renumber) -> str:
    return drafts.outside_code(markdown, lambda prose: CITATION.sub(lambda mark: f"[{new(int(mark[1]))}]", prose))


def as_on_the_page(state: ArticleState) -> dict[str, Any]:
    """The changes to the state by which the team takes over the page's numbers.

    What the editor writes then needs no translating, however they refer to a source."""
    passages = state["passages"]
    if state.get("on_page") is not None:
        return {"on_page": state["on_page"]}
    keys = list(map(_key, passages))
    cited = list(dict.fromkeys(number_of(passages, keys.index(_key(source)) + 1) for source in state["sources"]))
    order = cited + [number for number in by_number(passages) if number not in cited]
    numbers = {old: new for new, old in enumerate(order, start=1)}

    def new(number: int) -> int:
        return numbers.get(number, number)

    return {
        "passages": [each | {"number": new(number_of(passages, id))} for id, each in enumerate(passages, start=1)],
        "plan": _in_plan(state["plan"], new),
        "last_edits": [],
        "editors_notes": [in_finding(note, new) for note in state.get("editors_notes", [])],
        "parts": [_renumbered(part, new) for part in state["parts"]],
        "wishes": [in_note(wish, new) for wish in state.get("wishes", [])],
        "on_page": len(cited),
    }


def _numbers(mention: str) -> list[int]:
    digits = re.sub(f"[{_HAN_DIGITS}]", lambda digit: str(_HAN_DIGITS.index(digit[0]) + 1), mention.lower())
    digits = re.sub("|".join(_ORDINALS), lambda word: str(_ORDINALS.index(word[0]) + 1), digits)
    digits = re.sub(rf"\b(?:{'|'.join(_CARDINALS)})\b", lambda word: str(_CARDINALS.index(word[0]) + 1), digits)
    return drafts.numbers_in(re.sub(r"(?<=\d) ?(?:to|至) ?", "-", digits.partition("†")[0]))


def _key(passage: Passage) -> tuple[str, str]:
    return shown(passage)["source"], passage["text"]


def _in_plan(plan: Plan, new: Callable[[int], int]) -> Plan:
    sections = plan.get("sections", {})
    return plan | {
        "promise": in_finding(plan.get("promise", ""), new),
        "assumes": in_finding(plan.get("assumes", ""), new),
        "left_out": in_finding(plan.get("left_out", ""), new),
        "sections": {name: each | {"covers": in_finding(each["covers"], new)} for name, each in sections.items()},
        "follow": list(map(new, plan.get("follow", []))),
        "conflicts": [in_finding(each, new) for each in plan.get("conflicts", [])],
    }


def _renumbered(part: Part, new: Callable[[int], int]) -> Part:
    """The places of its claims go stale. The reviewer finds them again in the next draft."""
    draft: Draft | None = part["draft"]
    assert draft
    claims = [
        claim
        | {
            "cites": list(map(new, claim["cites"])),
            "passages": list(map(new, claim["passages"])),
            "reason": in_finding(claim["reason"], new),
        }
        for claim in draft["claims"]
    ]
    draft = draft | {
        "body": in_text(draft["body"], new),
        "claims": claims,
        "objection": in_finding(draft["objection"], new),
        "faults": [in_finding(each, new) for each in draft["faults"]],
        "edits": [in_finding(each, new) for each in draft.get("edits", [])],
    }
    return part | {"draft": draft}
