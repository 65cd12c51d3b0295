"""What a model leaves in a text that is not meant for the reader."""

import re
from collections.abc import Iterator

from copydesk_core.base.model_tags import tags
from copydesk_worker.workflows import marks
from copydesk_worker.workflows.article.checks.quotations import QUOTED
from copydesk_worker.workflows.article.checks.words import shorten

_TAGS = (
    "think|thinking|thought|reasoning|tool_calls?|tool_response|tool_use|function_calls?|function|invoke|parameter|"
    "passages?|sources?|references?|citations?|draft|brief|findings?|outline|answer|response|output"
)
_MARKUP = re.compile(
    rf"</?(?:{_TAGS})(?:[ =][^<>\n]{{0,200}})?>|<[|｜][^<>\n]{{1,40}}>|<\w{{1,40}}\|>"
    r"|\[/?(?:INST|TOOL_CALLS|THINK)\]|◁/?think▷"
    r"|</(?:p|div|span|b|i|em|strong|h[1-6]|li|[uo]l|table|su[bp])>|<br ?/?>"
    r'|[{\[]\s{0,20}"\w{1,40}" ?:|^ {0,8}"\w{1,40}": ["\[{]'
    r"|\{\{[^{}\n]{0,60}\}\}|\{%[^{}\n]{0,60}%\}|(?<![\w}^])\{(?:topic|title|keywords?|audience|name|content)\}"
    r"|\[(?:insert|add|your|todo|tbd|placeholder|citation needed|image|company name|插入|此处|在此|请填|待补充)"
    r"(?![a-z])[^\[\]\n]{0,80}\]|lorem ipsum dolor|[（(]此处[^()（）\n]{0,40}[)）]|^TODO:",
    re.IGNORECASE | re.MULTILINE,
)
# A sentence about a tag: "the <think> tag", "between <think> and </think>,", "<think>…</think>", "<think> 标签".
_TAG = r"(?:</?[\w:|｜]{1,40}>|\[/?[A-Z_]{1,20}\])"
_MENTION = re.compile(
    rf"(?<=[A-Za-z,] ){_TAG}(?:(?:…|\.\.\.){_TAG})?(?=[.,;:?)]| [a-z(])"
    rf"|{_TAG}(?:(?:…|\.\.\.| ?(?:and|[和与、]) ?){_TAG})? ?(?=(?:[Tt]ag|block|token|element)s?\b|标签|標籤|标记|之间)"
)
_PIECE = r"(?:article|draft|section|blog post|post|version|revision|rewrite|introduction|conclusion|text)"
_HAN_PIECE = "(?:文章|[草初]稿|正文|章节|稿件)"
_TALK = re.compile(
    rf"(?:^|(?<=[.!,] ))(?:here(?: is|['’]s)|below is) (?:the|an?|your|my) (?:[\w,-]{{1,20}} ){{0,3}}{_PIECE}"
    r"(?: ?[:.]| (?:you|on|about|as|with|based|for you)\b)"
    r"|^(?:sure|certainly|of course|okay|absolutely)[!,.] (?:here(?: is|['’]s)|I(?: can|['’]ll| will|['’]d))"
    rf"|\bI hope (?:this|that|the {_PIECE}) (?:helps|meets|is what)"
    r"|\bas an AI(?: language model| model| assistant)?, I\b|\bas an AI language model|\bmy knowledge cut-?off"
    r"|\blet me know if you(?: would|['’]d)? (?:like|want|need)(?![^.!?\n]{0,80}\bcomments\b)|\bwould you like me to\b"
    r"|\bI(?: am|['’]m) (?:sorry, but I|unable to (?:write|help))"
    r"|\bI (?:cannot|can['’]t) (?:fulfil|assist with|help with)"
    rf"|\bI(?: have|['’]ve) (?:revised|rewritten|updated|written) (?:the|this|your) {_PIECE}"
    r"|\bthe (?:(?:provided|given|supplied) (?:passages?|sources?|excerpts?)"
    r"|(?:passages?|sources|excerpts?) (?:provided|given|supplied)(?= (?:do|does|did|say|contain|mention)\b|[,.]))"
    r"|\bthe passages (?:do not|don['’]t) (?:say|mention|contain|provide|give|specify|include)"
    r"|\b(?:according to|based on|in) the provided (?:context|materials?)|\bpassage \d+ (?:says|states|mentions|notes)"
    r"|\b(?:according to|in) passage \d|^[(\[]?word count ?:"
    rf"|(?:以下|下面)[是为為][^。\n]{{0,50}}(?:{_HAN_PIECE}|(?:修[改订]|润色)后的版本)(?:[：:。]|$)"
    rf"|^(?:好的|当然可以|没问题)[，！,!](?:以下|下面|我|这是)"
    r"|希望[^。\n]{0,12}(?:[对對]您有所?[帮幫]助|符合[你您]的)|希望(?:这|以上)[^。\n]{0,6}对你有所?帮助"
    r"|作[为為](?:一[个個名])? ?(?:AI|人工智能)(?:语言模型|助手|模型)?[，,]我"
    r"|如需(?:进一步)?(?:修改|调整|润色)[^。\n]{0,20}(?:告诉我|告知)"
    r"|根据[你您所]?(?:提供|给定|给出)的(?:段落|资料|材料)|(?:根据|[，。]|^)段落 ?\d"
    r"|(?:[，。]|^)[你您所]?(?:提供|给定|给出)的(?:段落|资料|材料)[中里]?并?(?:未|没有|显示|提到)|抱歉，我(?:无法|不能)"
    r"|^[（(]?(?:全文)?字数(?:统计)?[：:]",
    re.IGNORECASE | re.MULTILINE,
)


def leftovers(prose: str) -> Iterator[str]:
    """`prose` holds no code, where such things can be the subject."""
    unspoken = _MENTION.sub("…", prose)
    closed = (tag.text for tag in tags(unspoken) if tag.closes and (tag.may_think or tag.answers) and "/" in tag.text)
    if mark := marks.UNREAD.search(prose):
        named = re.sub("[\ue000-\uf8ff]", "\ufffd", shorten(mark[0]))
        yield f"A citation mark that names no source is left in the text: {named}. Cite as [1], or leave it out."
    if markup := found[0] if (found := _MARKUP.search(unspoken)) else next(closed, ""):
        yield f"Markup or a placeholder is left in the text: {shorten(markup)}"
    # An article can quote a chatbot.
    if talk := _TALK.search(QUOTED.sub("…", prose)):
        yield f'The text talks to the user, or about its own making: "{shorten(talk[0])}".'
