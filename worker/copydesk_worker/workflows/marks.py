"""Citation marks, in the shapes that models have learned from their makers' own products."""

import re
from collections.abc import Callable

from copydesk_core.library.citable import LABEL

Write = Callable[[str, list[str]], str]
"""Gives what takes a mark's place, from the mark and the numbers or labels that it cites."""

_CITES = (
    r"cit(?:e[ds]?|ations?|ing)|ref(?:erence)?s?|sources?|src|passages?|footnotes?|fn|doc(?:ument)?s?|evidence|excerpts?"
    r"|snippets?|chunks?|quellen?|fuentes?|font[ei]s?|bron|источники?|출처|出典"
    r"|(?:参考|參考|引用|资料|資料|信息|数据)?(?:来源|來源|资料|資料|文献|文獻)|参考|參考|引用|引文|出处|出處|段落|文档|证据|材料|脚注"
)
# These name a source only where a number follows in brackets of its own.
_MAY_CITE = r"context|(?:search[ _])?results?|webpage|(?:web|(?:attached_)?file|id)(?= ?:)|s(?=\d)|网页|搜索结果|片段"
_NOUN = rf"(?:(?:see|cf\.|per|from|参见|详见|见|据) ?)?(?:{_CITES}|{_MAY_CITE})(?:[ _-]?(?:id|no|number|index)s?)?\.?"
_LEAD = rf"(?:(?:{_NOUN} ?[:：=_-]? ?){{1,2}}[\"']?|[\^@†]|#(?=\d\d?\b))?#?"
# A place within the source, which is cited as a whole.
_PLACE = (
    r"(?:(?<!\d{3})\.[1-9]\d{0,2}(?![.\d])(?:[–-](?:\d{1,3}\.)?\d{1,3})?|(?-i:[a-e])\b"
    r"|(?::\d{1,3})?[†‡][^\[\]【】\n,，]{0,80}"
    r"|[,，:：]? ?(?:(?:pp?|paras?|paragraphs?|pages?|sec|sections?|ch|chapters?|lines?"
    r"|steps?|tables?|fig|figures?)"
    r"\.? ?|[§¶L] ?|第 ?)\d{1,4}(?:\.\d{1,3})?(?: ?[–-] ?L?\d{1,4})?(?: ?[页頁段节節章行条步])?)"
)
_ITEM = re.compile(
    rf" ?{_LEAD}(?:(?P<label>{LABEL.pattern})|(?P<first>\d{{1,3}})(?!\d)(?: ?[–—~～-] ?{_LEAD}(?P<last>\d{{1,3}}))?)"
    rf"{_PLACE}{{0,2}}[\^\"']? ?(?:(?:,? ?and|[,，、;；&和及]|(?<= )|\] ?\[)(?=.)|\Z)",
    re.IGNORECASE,
)
# With the source's title or a heading after the number.
_NAMED = re.compile(
    rf"((?:{_CITES}) ?\d{{1,3}}) ?(?:[:：]| [–—-]) ?\D.*|(.*\d) ?(?:[,，:：]| [–—-]) ?\D{{3,}}", re.IGNORECASE
)
# Within a sentence these are ordinary text: [S3], [Result 2], [2, optional].
_DOUBTFUL = re.compile(rf"(?:{_MAY_CITE}) ?\d+|\d+ ?(?:[,，:：]| [–—-]) ?\D{{3,}}", re.IGNORECASE)
_CLAUSE_END = re.compile(r" ?(?:[.,;!?。，；！？|\[【\n]|\Z)| [A-Z]|[^\x00-\x7f]")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹０１２３４５６７８９①②③④⑤⑥⑦⑧⑨˒⁻", "01234567890123456789123456789,-")
_HAN_DIGITS = "一二三四五六七八九十"
_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_PRIVATE_USE = "\ue000-\uf8fe"
_TURN = r"turn\d{1,3}[a-z_]{2,20}\d{1,3}"
_CITING_TAG = r"(?:[\w-]{1,20}:)?(?:cit(?:e|ation)s?|co|ref(?:erence)?|source|footnote)(?:[_-]\w{1,12})?"

# These point into a search of the vendor's own, or only say where a cited stretch starts and ends.
_EMPTY = re.compile(
    r"\\?\[span_\d{1,3}\\?\]\((?:start|end)_span\)"
    r"|(?:\\?\[|<\|?)(?:(?:cit(?:e|ation)|ref|source|span)\\?_(?:start|begin|end)"
    r"|(?:start|begin|end)_(?:of_)?(?:cit(?:e|ation)|span))(?:\\?\]|\|?>)"
    r"| ?(?:\u200b?:{1,2}contentReference)?[\[【]oai_?cit\w{1,6}:[^\[\]【】\n]{1,200}[\]】]"
    r"(?:\{index=\d{1,3}\}|\([^()\s]{1,2000}\))?"
    rf"| ?[{_PRIVATE_USE}\[【]?(?:[a-z]{{0,8}}cite[{_PRIVATE_USE}:]? ?)?{_TURN}"
    rf"(?:[{_PRIVATE_USE},†]? ?(?:{_TURN}|L\d{{1,5}}(?:-L\d{{1,5}})?|source)){{0,30}}[{_PRIVATE_USE}\]】]?"
    r"| ?<grok:render\b[^<>]{0,300}>(?:\s*<argument\b[^<>]{0,80}>[^<>]{0,80}</argument>){0,5}\s*</grok:render>"
    r"| ?\{render_\w{0,20}citation\b[^{}\n]{0,80}\}|[\ue203-\ue206]",
    re.IGNORECASE,
)
# <cite index="1-2">words</cite>, <source number="1"/>, <co: 1>words</co: 1>
_ROUND_WORDS = re.compile(
    rf"<(?P<tag>{_CITING_TAG})(?P<opening>[: ][^<>\n]{{1,200}}?)?"
    rf"(?:/>|>(?:(?P<words>[^<>]{{0,2000}})</(?P=tag)(?P<closing>:[^<>\n]{{1,80}})?>)?)",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""\b(?:(?P<index>index)|ids?|n|number|sources?|refs?|\w+_id)=["']?(?P<ids>[\w ,.:-]+)""")
_BODY = r"([^\[\]【】\n]{1,200}?)"
_SHAPES = [
    rf"\[(?:ref|cite|citation|source)\]{_BODY}\[/(?:ref|cite|citation|source)\]",
    r"<sup> ?((?:\[[^\[\]<>\n]{1,40}\][, ]{0,2}){1,20})</sup>|(?<=[.,;:!?。，；：！？”])<sup>([^<>\n]{1,40})</sup>",
    r"\$\^\{?\[([^\[\]\n]{1,40})\]\}?\$|\^\{\[([^\[\]\n]{1,40})\]\}|\\(?:cite[pt]?|footnote)\{([^{}\n]{1,80})\}",
    rf"[\[【]{{2}}{_BODY}[\]】]{{2}}|\[((?:\[\d{{1,3}}\][, ]{{0,2}}){{2,20}})\]|\^\[{_BODY}\]\^?",
    rf"\[((?:{_CITES})[: ]{{0,2}}(?:\[\d{{1,3}}\][, ]{{0,2}}){{1,20}})\]",
    rf"\\\[{_BODY}\\?\]|[\[【［〔〖⟦]{_BODY}[\]】］〕〗⟧]",
    # Round and curly brackets hold numbers of every kind, so there a mark must say what it is.
    rf"[(（]((?:(?:see|参见|见) ?)?(?:{_CITES}|(?={LABEL.pattern}))[^()（）\n]{{1,80}})[)）]",
    rf"\{{\{{? ?((?:{_CITES})[^{{}}\n]{{1,80}})\}}\}}?|<\|?((?:{_CITES})[:：_ ]?[\d, ]{{1,40}})\|?>",
    rf"[{_PRIVATE_USE}]([a-z]{{0,8}}cite[^\n\ue201]{{1,200}}?|[\d, ]{{1,20}})[{_PRIVATE_USE}](?<!\ue202)",
    rf"⁽({_RAISED}(?:[˒,⁻]?{_RAISED}){{0,20}})⁾|(?<=[^\W\d]{{2}}[.。])({_RAISED}(?:[˒,]?{_RAISED}){{0,20}})",
    r"##(\d{1,3})\$\$|(?<![\d)])\^(\d{1,3})\^(?![\w(])",
]
_MARK = re.compile("|".join(_SHAPES), re.IGNORECASE)

# Whatever its word, this is not written for a reader. It is a mark if it stands where citations do.
_CODED = (
    r"(?-i:\[(?:[a-z][a-z_]{1,30}[:_#]\d[\w:,-]{0,40}|[\^@][a-z][\w-]{2,40}|[cCDEPR]\d\d?"
    r"|[1-9]\d?(?:#\w{1,20}|:(?![0-5]\d\])\d[\d,-]{0,20}))\])"
)
UNREAD = re.compile(
    rf"[{_PRIVATE_USE}][^\s{_PRIVATE_USE}]{{0,40}}|(?<![\d_-]){_TURN}|\bcontentReference\b|\boai_?cit\w+"
    r"|[\[【][^\[\]【】\n]{0,80}\w[†‡]\w[^\[\]【】\n]{0,80}[\]】]"
    rf"|[\[【{{]/?(?:{_CITES})(?:[ _-]?id)?"
    rf"(?: ?[:：=_#][^\[\]【】{{}}\n]{{0,200}}| ?\d[^\[\]【】{{}}\n]{{0,80}})[\]】}}](?!\(http)"
    r"|\[/?(?:cit(?:e|ation)|ref|source|来源|引用)(?: [nx?])?\](?!\(http)"
    rf"|<{_CITING_TAG}[: ][^<>\n]{{0,200}}\d[^<>\n]{{0,200}}>|<\w+:\w+ [^<>\n]{{0,200}}cit[^<>\n]{{0,200}}>"
    rf"|cite\w?\{{|\[{LABEL.pattern}\]"
    rf"|{_CODED}(?=[.。\[]|$)|(?<=[.。]){_CODED}",
    re.IGNORECASE | re.MULTILINE,
)
"""What is surely a mark, where `rewritten` has left it because it cannot tell what is cited."""


def rewritten(prose: str, write: Write) -> str:
    """`prose` holds no code."""

    def tagged(tag: re.Match[str]) -> str:
        words, given = tag["words"] or "", tag["closing"] or tag["opening"] or ""
        if attribute := _ATTRIBUTE.search(given):
            # In an index, what follows a dash is the sentence.
            given = re.sub(r"[:-]\d+", "", attribute["ids"]) if attribute["index"] else attribute["ids"]
        if ids := cited(re.sub(r"^: ?(?:\d+:(?=\[))?", "", given)):
            return ("" if cited(words) else words) + write(tag[0], ids)
        return write(tag[0], ids) if not given and (ids := cited(words)) else tag[0]

    def marked(mark: re.Match[str]) -> str:
        body = next(filter(None, mark.groups()))
        is_an_aside = mark[0][0] in "(（" and _NAMED.fullmatch(body)
        is_a_name = _DOUBTFUL.fullmatch(body) and not _CLAUSE_END.match(mark.string, mark.end())
        if (ids := cited(body)) and not (is_an_aside or is_a_name):
            return write(mark[0], ids)
        # Brackets that are no mark may have one inside.
        return mark[0].replace(body, _MARK.sub(marked, body), 1) if body != mark[0] else body

    return _MARK.sub(marked, _ROUND_WORDS.sub(tagged, _EMPTY.sub("", prose)))


def cited(body: str) -> list[str]:
    """The numbers or labels in what stands between a mark's brackets. Empty unless all of it is understood."""
    body = " ".join(re.sub(f"[{_PRIVATE_USE}]", " ", body).translate(_DIGITS).replace("\\_", "_").split())
    body = re.sub(rf"(?<=[源料献獻落档])[{_HAN_DIGITS}]$", lambda digit: str(_HAN_DIGITS.index(digit[0]) + 1), body)
    body = re.sub(r" ?\[|\],?", " ", body).strip(" ,")
    body = (named[1] or named[2]) if (named := _NAMED.fullmatch(body)) else body
    ids: list[str] = []
    place = 0
    while place < len(body):
        if not (item := _ITEM.match(body, place)):
            return []
        first, last = int(item["first"] or 0), int(item["last"] or 0)
        ids += [item["label"]] if item["label"] else map(str, range(first, max(first, last) + 1))
        place = item.end()
    # No source has that number, so [0, 1] is an interval and [1,000] an amount.
    return [] if "0" in ids and not re.search(r"[^\W\d]", body) else list(dict.fromkeys(ids))
