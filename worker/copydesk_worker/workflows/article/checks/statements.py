"""Which sentences state a fact, and which numerals. Many do not: "one of", "step 3", 十分, "the two teams"."""

import re

from copydesk_worker.workflows.article.checks.figures import Figure, figures, narrow
from copydesk_worker.workflows.article.checks.names import names
from copydesk_worker.workflows.article.checks.reading import terms
from copydesk_worker.workflows.article.checks.sentences import Sentence
from copydesk_worker.workflows.article.checks.words import HAN, INLINE_CODE, plain

_MEASURE = re.compile(
    "[多余餘]?(?:[个個名位人次场場届屆年天日周岁歲倍种種项項条條座家所件部本篇首只头匹辆艘架台枚颗层级期代章卷票户]"
    "|[元米吨噸克升斤度秒支份批轮段类起例笔州]|小[时時]|分(?:[钟鐘的]|\\b)|公[里斤顷]|英[里尺寸亩镑]|[美欧日]元"
    "|平方|立方"
    "|[厘毫]米|世[纪紀])"
)
# Set phrases and names, which a measure word makes look like counts.
_IDIOM = re.compile(
    r"24/7|(?:No\. ?|#|第)1(?![\d.,]\d|\d)|(?i:third[- ]part(?:y|ies))|(?<![\d.])[05-9][05]后"
    "|(?<![了约至到续期时第前后])四周(?![后前内岁年]|时间|左右)|五台山|三番[五两]次|三天两头|二十四节气"
    "|第[三四][纪紀]|两次世界大战"
)
_VAGUE = re.compile("[几幾数數上成好]")
_STEP = re.compile(
    r"\b(?:steps?|tip|part|section|table|figure|method|option|myth|reason|mistake) #?(?:\d\d? (?:and|to) |\d\d?[-–])?$"
    r"|步骤 ?$",
    re.IGNORECASE,
)
_ALREADY_NAMED = re.compile(r"(?:\b(?:these|those|following)|[这這那]|上述|以下|以上)\s?$", re.IGNORECASE)
_OF_A_NAME = re.compile(r"(?:(?<![A-Za-z])(?!USD|RMB|EUR|GBP|CNY|JPY)[A-Za-z]{1,11}|COVID-|Covid-)$")
_DURATION = re.compile(
    r"[- ](?:year|month|week|day|hour|minute|time|decade|centur|mile|kilo|met[er]|point|percent)|[年天次倍周岁]"
    r"|个[月小世]|小时|分钟"
)
_SECOND_PLACE = re.compile(r"第二[大高名]|.second[- ](?:\w{2,8}est|most)\b")
_LIST_MARK = re.compile(r"[,、，;；] ?(?:and |or |以及|和|及)?| and | or |以及|[和与及或]")
_PAIR = re.compile(r"\b(?:and|or|one|another|between)\b")
_MONEY_BEFORE = re.compile(r"(?:[$€£¥￥]|USD|RMB|EUR|GBP|CNY|JPY) ?$")
_COUNTED = re.compile(
    r" ?(?:dollars|euros|pounds|yuan|people|deaths|employees|patients|participants|countries|species"
    r"|[多余]?(?:[美欧日港]?元|英镑|名|人|个国家))"
)
_VERBS = (
    "add aim allow apply ask avoid bake boil book bring budget check choose consider cook cool cut drink expect give "
    "heat hold imagine keep leave let limit look make mix pick place plan pour preheat put reduce remember repeat "
    "rinse save say serve set simmer spend start steep stir store suppose take think try turn use wait walk write"
)
_ADVICE = re.compile(
    rf"(?:^\W{{0,4}}|[:,] (?:then )?|^(?:then|first|next|always|never|just) )(?:{_VERBS.replace(' ', '|')}"
    rf"|don['’]t|do not) "
    r"(?!of\b|in\b|up in\b|(?:is|was|were|has|had|rose|fell|grew)\b)"
    r"|\b(?:you (?:can|could|should|may|might|need|want)|if you|it is best to|rule of thumb)\b"
    r"|(?:^|[，：、])(?:我们)?(?:建议|请|不妨|记得|尽量|最好|可以|假设|假如|试着|先|再)|[你您](?:可以|需要)|如果[你您]"
    r"|即可|为宜",
    re.IGNORECASE,
)
_REPORTED = re.compile(
    r"\b(?:stud(?:y|ies)|survey|research|according to|statistics)\b|研究|调查|统计|数据显示", re.IGNORECASE
)
_NO_PROSE = re.compile(rf"{INLINE_CODE.pattern}|https?://[!-~]+")
_ABOUT_THE_TEXT = re.compile(
    r"\b(?:this (?:guide|article|post|tutorial|section|page)|here (?:is|are)|here['’]s|let['’]s|let us|below"
    r"|we(?:['’]ll| will)|you(?:['’]ll| will) (?:learn|see|find)|(?:next|following) (?:section|step)s?)\b"
    r"|^(?:these|the) (?:steps|commands|examples) (?:are for|assume|use|cover)\b"
    r"|^以下(?:命令|步骤|示例|假[设定])"
    r"|本文|本[节篇指教]|这篇|下[面文]|接下来|以下是|让我们",
    re.IGNORECASE,
)
_STEP_VERBS = (
    "activate assuming build call change click close commit compare configure confirm connect copy create declare "
    "define delete describe disable do download edit enable enter fill follow get go import inspect install log move "
    "name note open pass paste point press push read reboot register reload remove rename replace request rerun "
    "restart restore revoke run see select send sign stop substitute supply swap switch test type update upload verify"
)
_INSTRUCTION = re.compile(
    r"(?:^\W{0,4}|[,;:] )(?:(?:then|now|next|first|finally|also|just|simply|always|never) )*"
    rf"(?:{_STEP_VERBS.replace(' ', '|')}|(?<=[a-z] )(?:{_VERBS.replace(' ', '|')}))[ :]"
    # "Import duties rose" and "Log files are kept" begin with a noun.
    r"(?!of\b|(?:(?!(?:the|an?|it|this|that|what|whether|if|you|your)\b)\w+ )?"
    r"(?:is|are|was|were|has|have|had|rose|fell|grew)\b)"
    # Any other verb shows by its place.
    r"|^(?:now|then|next|first|finally),? (?!(?:that|for|with|from|after|before|when|while|once|since|under|over) )"
    r"[a-z]{3,}(?<![^s]s)(?<!ed)(?<!ing) (?:the|an?|your|it|them|this) "
    r"|(?:^|[，；])(?:千万)?(?:别[把让在用]|不要|切勿|务必)(?!忘)"
    r"|(?:^|[，；])(?:然后|接着|首先|最后|现在|再次?|重新|定期)*"
    r"(?:运行|执行|安装|打开|创建|输入|点击|使用|参[见考]|查看|检查|确[认保]|保存|重启|清空|[把将].{1,40}(?:[换改][成为]|保存|复制))",
    re.IGNORECASE,
)
# What a step says beside what to do.
_ASIDE = re.compile(r"\S+, (?:which|who) .*|\b(?:because|since) .*|(?:因为|由于|，它).*")
# A heading names a subject, and says something of it only with such a verb.
_ASSERTING = re.compile(
    r"(?<!^what )(?<!^who )(?<!^how )\b(?:is|are|was|were|has|have|had|will|cannot|beats|owns|replaces"
    r"|bought|acquire[sd]) \w|(?<!什么)是(?!什么|否)|由.{1,20}(?:运营|开发|维护)|已|收购|取代|超过",
    re.IGNORECASE,
)
_ASKING = re.compile(r"^\W{0,4}(?:what|who|how|when|where|which)\b|如何|怎[么样]|什么", re.IGNORECASE)


def prose(sentence: Sentence) -> str:
    """Its text without markup, code and addresses."""
    return narrow(plain(_NO_PROSE.sub("…", sentence.text)))


def states_a_fact(sentence: Sentence) -> bool:
    """Whether it cites, or says something of a name or a figure, so that "no claim" is no verdict for it."""
    if sentence.kind == "code":
        return False
    text = prose(sentence).strip("_ ")
    leads_in, heading = text.endswith((":", "：")), sentence.kind == "heading"
    if sentence.own and not leads_in:
        return True
    if text.endswith(("?", "？")):
        return False
    stated = stated_figures(text)
    if any(is_statistic(each, text) and not each.is_year for each in stated) and not is_advice(text):
        return True
    text = _stated(text)
    if _directs(text):
        return False
    if heading and (_ASKING.search(text) or not _ASSERTING.search(text)):
        return False
    size = len(terms(text)) / (2 if HAN.search(text) else 1)
    # The citation of "Do this [1]:" is for the list that follows.
    if sentence.own and size > 3:
        return True
    # "**Private indexes.**" labels its paragraph.
    label = size <= 3 and re.fullmatch(r"\*\*[^*]+\*\*", sentence.text)
    named = any(each.sure or not label for each in names(text)) or any(
        each.unit or not is_small_count(each) for each in stated
    )
    return named and size >= 2 and not (leads_in and size <= 3)


def is_step(sentence: Sentence) -> bool:
    """Whether it only tells the reader what to do, or what comes next."""
    text = _stated(prose(sentence))
    return sentence.kind == "sentence" and (
        _directs(text) or (text.endswith((":", "：")) and not states_a_fact(sentence))
    )


def stated_figures(sentence: str) -> list[Figure]:
    idioms = {place for idiom in _IDIOM.finditer(sentence) for place in range(*idiom.span())}
    return [
        figure
        for figure in figures(sentence)
        if not idioms.issuperset(range(figure.start, figure.end)) and _is_stated(figure, sentence)
    ]


def is_advice(sentence: str) -> bool:
    return bool(_ADVICE.search(sentence)) and not _REPORTED.search(sentence)


def is_statistic(figure: Figure, sentence: str) -> bool:
    """Whether a reader would ask where the figure comes from, even in an introduction."""
    if figure.percent:
        return figure.values[0] != 100
    if _MONEY_BEFORE.search(_before(figure, sentence)):
        return True
    if figure.form != "digits":
        return figure.values[0] > 1000 and not figure.text.lower().startswith("a ")
    return figure.values[0] >= 1000 or (figure.values[0] > 12 and bool(_COUNTED.match(sentence, figure.end)))


def is_small_count(figure: Figure) -> bool:
    """As in "here are five tips"."""
    return figure.form == "share" or figure.values[0] <= 12


def _stated(text: str) -> str:
    """Of "Remember that ...", what follows."""
    return re.sub(r"^.{0,20}\b(?:[Rr]emember|[Nn]ote|mind|know)(?: that|:) ", "And ", text)


def _directs(text: str) -> bool:
    """Not so "Get it from PyPI, which Google runs"."""
    if not (is_advice(text) or _INSTRUCTION.search(text) or _ABOUT_THE_TEXT.search(text)):
        return False
    return not ((aside := _ASIDE.search(text[:1000])) and any(names(f"and {aside[0]}")))


def _before(figure: Figure, sentence: str) -> str:
    return sentence[max(figure.start - 16, 0) : figure.start]


def _is_stated(figure: Figure, sentence: str) -> bool:
    before, after = _before(figure, sentence), sentence[figure.end : figure.end + 200]
    value = figure.values[0]
    if figure.unit in ("percent", "permille") or figure.form == "period":
        return True
    if _STEP.search(before) or (before.endswith("第") and after[:1] in ("步", "点", "招")):
        return False
    if re.match(r"(?:st|nd|rd|th)?[- ]quarter\b|季度", after):
        return False
    # The marks of a list within a sentence: "1) ...; 2) ...".
    if value < 10 and after[:1] in (")", "）", "、") and re.search("(?:^|[:：;；，。] ?[(（]?)$", before):
        return False
    if figure.form == "digits":
        # The minutes of "9:00", and the digits of "MP3" or "3D".
        return not (figure.text == "00" or _OF_A_NAME.search(before) or re.match(r"[DG]\b", after))
    if figure.form == "share":
        return not re.match(r"an? |one.half", figure.text, re.IGNORECASE) or after.startswith(" of")
    if value == 2 and _SECOND_PLACE.match(f"{before[-1:] or ' '}{figure.text}{after}"):
        return True
    if value <= 1 or figure.text.lower() == "second" or _ALREADY_NAMED.search(before):
        return False
    if figure.form == "han" and not _is_han_number(figure, before, after):
        return False
    # "Third, ..." orders an argument, and "Seven Sisters" is a name.
    if figure.text[0].isupper() and (figure.start > 0 or after.startswith(",")):
        return False
    if value > 10 or _DURATION.match(after):
        return True
    # The writer counts for itself: "the two sides", "three rivers: the Ahr, the Lahn and the Main".
    if value == 2:
        return not (figure.form == "han" or before.lower().endswith(("the ", "other ")) or _PAIR.search(sentence[:500]))
    listed = re.search("[:：—(（]|包括|分别|即|namely", after[:60])
    return not (listed and len(_LIST_MARK.findall(after, listed.end())) >= value - 1)


def _is_han_number(figure: Figure, before: str, after: str) -> bool:
    if _VAGUE.match(before[-1:]) or _VAGUE.match(after[:1]) or before.endswith(("星期", "周")):
        return False
    if figure.text == "十" and re.match("分(?![钟鐘])", after):
        return False
    if before.endswith("第"):
        return after[:1] not in ("，", "、", "方")
    if _MEASURE.match(after):
        # 两三天 is a guess, and 千年 or 百年 a long time.
        return not re.fullmatch("[一二三四五六七八九两]{2}[十百千万]?|[百千万]{1,3}", figure.text)
    return bool(re.fullmatch("[一二两三四五六七八九十].*[百千万萬亿億].*|[二三四五六七八九]十.", figure.text))
