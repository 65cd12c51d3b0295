"""What code takes from a program's makers, and so must have from a source: flags, subcommands, keys and API names.

The reader's own names, values, comments and placeholders are free, since a writer adapts an example.
"""

import builtins
import keyword
import re
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from copydesk_worker.workflows.article.checks.meanings import FUNCTION_WORDS
from copydesk_worker.workflows.article.checks.reading import Reading, read_one, view
from copydesk_worker.workflows.article.checks.sentences import Sentence

_FENCE = re.compile(r"^[ >]*(?:```|~~~)+ ?([\w+-]*).*$", re.MULTILINE)
_SHELLS = ("", "sh", "bash", "shell", "console", "zsh", "powershell", "pwsh", "cmd", "bat", "terminal", "dockerfile")
_SETTINGS = ("toml", "ini", "yaml", "yml", "json", "cfg", "conf", "properties", "env")
_PROSE = ("text", "txt", "plain", "plaintext", "output", "mermaid", "markdown", "md", "log", "csv", "diff")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//|-- ).*|/\*.{0,500}?\*/")
_STRING = re.compile(r"\"\"\"[^\"]{0,2000}\"\"\"|\"[^\"\n]{0,500}\"|'[^'\n]{0,500}'|<[\w -]{1,60}>")
_ADDRESS = re.compile(r"https?://([\w-]+(?:\.[\w-]+)+)")
_PLACEHOLDER = re.compile(
    r"^(?:my|your|our|some|foo|bar|baz|demo|sample|hello|test)|example|placeholder|xxx|^127\.|^0\.|^10\.|^192\.168",
    re.IGNORECASE,
)
_FLAG = re.compile(r"(?<![^\s\[(=|,])(?:--[A-Za-z][\w-]*|-[A-Za-z](?![\w-]))")
_COMMAND = re.compile(
    r"\s*(?:[$>%] |RUN |sudo (?>(?:-[a-zA-Z]*u \w+ |-[a-zA-Z]+ )*))*"
    r"(?:\w+=\S* )*([A-Za-z][\w.-]*)(?: +([a-z][a-z-]+)(?![^\s`]))?"
)
# A pattern that opens with its first character, and looks behind only then, is searched for much faster.
_SHOWN = re.compile(r"[\n`](?:(?<=\n) *+(?:\$ )?|(?<=`)(?<![\w`]`))([a-z][\w-]*+) ([a-z][a-z-]++)(?![^\s`])([^`\n]*)")
_VARIABLE = re.compile(r"([A-Z](?<![\w-].)[A-Z]{1,19}_)[A-Z0-9_]+\b")
_KEY = re.compile(r"^[ >-]*\"?([A-Za-z][\w-]*)\"? *(?:=|:(?=\s|$))|^[ >]*\[+([\w.-]+)\]+ *$", re.MULTILINE)
_API = re.compile(
    r"(?<=[\w)])\.([A-Za-z_]\w+)(?=\()|(?<![\w.])([A-Za-z_]\w+)(?=\()|[(,]\s*([a-z_]\w+)=(?!=)"
    r"|\b(?:import|(?i:pragma)) ([A-Za-z_]\w+)"
)
_DEFINED = re.compile(
    r"\b(?:def|class|function|func|fn|as|for|let|const|var|table|exists|into|index|on|references|view) +(\w+)"
    r"|^[ >]*(?:self\.)?(\w+) *(?::[^=\n]{1,40})?= |\bdef \w+\(([^)]{0,300})",
    re.MULTILINE | re.IGNORECASE,
)
_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]*(?:\.[A-Za-z_]\w*)*(?:\(\))?")
_NAMING = re.compile(r"\b(?:an?|your) \w+ (?:named|called) `|(?:名为|命名为) ?`", re.IGNORECASE)
_FILE = re.compile(r"\.(?:[a-z]{1,4}|sqlite|jsonl)$")
# No source is needed for what every shell, or Python itself, has.
_EVERYDAY = frozenset(
    [
        *"cat cd chmod chown cp curl echo export find grep gunzip gzip head less ls mkdir mv rm source".split(),  # noqa: SIM905
        *"date tail tar test touch wget which python python3 sh bash git set --help --version -h self".split(),  # noqa: SIM905
        *(name.lower() for kind in (builtins, str, list, dict) for name in dir(kind)),
        *keyword.kwlist,
    ]
)
# These come with the system too, but may be what an article is about.
_SYSTEM = frozenset(
    """awk crontab df diff du install journalctl kill ln man nano ps pwd rsync scp sed service sort ssh su systemctl tee
    unzip vi vim wc zip""".split()  # noqa: SIM905
)
# Articles on other subjects use these on the way, and their sources show only a few of the options.
_COMMON = _SYSTEM | {"apt", "apt-get", "dnf", "docker", "gpg", "make", "openssl", "podman"}


class Used(NamedTuple):
    kind: str
    text: str
    certain: bool
    """It cannot be the reader's own, so it is invented if no source has it."""
    program: str = ""


def in_block(block: str, everything: Reading) -> Iterator[Used]:
    language = fence[1].lower() if (fence := _FENCE.match(block)) else ""
    code = _COMMENT.sub("", _FENCE.sub("", block)).replace("\\\n", " ")
    yield from (Used("address", host, False) for host in _ADDRESS.findall(code) if not _PLACEHOLDER.search(host))
    if language in _PROSE:
        return
    bare = _STRING.sub('""', code)
    yield from _variables(bare, everything)
    if language in _SHELLS:
        lines = bare.splitlines()
        # Where there are prompts, the other lines are output.
        for line in [line for line in lines if line.lstrip().startswith("$ ")] or lines:
            yield from _commands(line, everything)
    if language in _SETTINGS:
        keys = (part for key, table in _KEY.findall(code) for part in (key or table).split("."))
        yield from (Used("key", key, False) for key in keys if not _is_free(key))
        yield from (Used("flag", flag, False) for flag in _FLAG.findall(bare) if not _is_free(flag))
    elif language not in _SHELLS[1:]:
        yield from _calls(bare)


def in_line(code: str, everything: Reading) -> Iterator[Used]:
    """For what a sentence has in backticks."""
    bare = _STRING.sub('""', code)
    yield from _variables(bare, everything)
    if not _IDENTIFIER.fullmatch(code):
        yield from _commands(bare, everything)
        yield from _calls(bare)
        yield from (Used("key", key, False) for key, _ in _KEY.findall(bare) if key and not _is_free(key))
    elif not (_FILE.search(code) or _is_free(code) or _ends(code) in _families(everything)):
        parts = code.removesuffix("()").split(".")
        called = parts[-1] if code.endswith("()") else None
        yield from (Used("name", part, part == called) for part in parts if not _is_free(part))


def in_prose(text: str) -> Iterator[Used]:
    """For what is code by its shape, though it has no backticks."""
    if "--" not in text and "_" not in text:
        return
    for each in re.findall(r"(?<![A-Za-z0-9-])--[a-z][a-z0-9-]+|(?<![A-Za-z0-9_./])[A-Za-z]+(?:_[A-Za-z0-9]+)+", text):
        if not _is_free(each):
            yield Used("flag", each, True) if each[0] == "-" else Used("name", each, False)


def is_the_articles_own(used: Used, sentence: Sentence) -> bool:
    """A block may use what another defines. A sentence may name whatever a block has, which answers for it."""
    if used.kind not in ("name", "key"):
        return False
    if (
        sentence.kind == "sentence"
        and not sentence.own
        and re.fullmatch("[a-z]+", used.text)
        and _NAMING.search(sentence.text)
    ):
        return True
    if sentence.kind == "code":
        return used.text in _defined(sentence.examples)
    return used.text.lower() in read_one(sentence.examples).names


def is_beside_the_subject(used: Used, brief: Reading) -> bool:
    """Whether it belongs to a common tool that the brief is not about, so that a second look may know it."""
    return used.program in _COMMON and bool(brief.text) and used.program not in brief.names


def is_given(used: Used, readings: Sequence[Reading]) -> bool:
    if used.kind == "flag":
        # A manual may list "--[no-]cache", or the setting that a flag stands for.
        name = used.text.removeprefix("--")
        return any(used.text in each.flags or ("-" in name[1:] and name in each.names) for each in readings)
    if used.kind == "address":
        return any(used.text in each.text for each in readings)
    if " " in used.text:
        program, subcommand = used.text.split()
        return any(subcommand in _followers(each.text, program) for each in readings)
    return any(used.text.lower().strip("-") in each.names for each in readings)


def _commands(line: str, everything: Reading) -> Iterator[Used]:
    for command in re.split(r"&&|[|;]", line):
        program, subcommand = named.groups() if (named := _COMMAND.match(command)) else ("", None)
        if program in _EVERYDAY and " -m " not in command:
            continue
        documented = not program or program.lower() in everything.names
        flags = [each for each in _FLAG.finditer(command, named.start(1) if named else 0) if not _is_free(each[0])]
        if program in _SYSTEM:
            flags = [each for each in flags if each[0].startswith("--")]
            if not (documented or flags):
                continue
        # "Payment failed" is what a program prints.
        if not documented and (flags or (subcommand and not program.istitle())) and not _is_free(program):
            yield Used("command", program, False)
        if not documented:
            continue
        known = _subcommands(everything).get(program, ())
        if subcommand and known and not _PLACEHOLDER.search(subcommand):
            # What follows a program with few known subcommands may be the reader's own argument.
            certain = len(known) > 2 and subcommand not in everything.names
            yield Used("command", f"{program} {subcommand}", certain, program)
        # What follows "run" belongs to another program, which may be the reader's.
        handed_on = re.search(r" (?:run|exec) +[^\s-]| -- |\.(?:py|sh|js) ", command)
        for flag in flags:
            if flag[0] != "-m":
                certain = len(flag[0]) > 2 and not (handed_on and handed_on.start() < flag.start())
                yield Used("flag", flag[0], certain, program)


def _calls(code: str) -> Iterator[Used]:
    called = (name for found in _API.findall(code) for name in found if name and name not in sys.stdlib_module_names)
    return (Used("name", name, False) for name in called if name not in _defined(code) and not _is_free(name))


@lru_cache(maxsize=8)
def _defined(code: str) -> frozenset[str]:
    return frozenset(name for found in _DEFINED.findall(code) for name in re.findall(r"\w+", " ".join(found)))


def _variables(code: str, everything: Reading) -> Iterator[Used]:
    """One that begins as the sources' own do, such as UV_..., is meant for their program."""
    for each in _VARIABLE.finditer(code):
        # The middle of UV_INDEX_SHOP_PASSWORD is the reader's.
        if each[1] in _prefixes(everything) and _ends(each[0]) not in _families(everything):
            yield Used("variable", each[0], True)


def _ends(variable: str) -> tuple[str, ...]:
    parts = variable.split("_")
    return (*parts[:2], parts[-1])


@view
def _families(everything: Reading) -> frozenset[tuple[str, ...]]:
    written = re.findall(r"[A-Z](?<!\w.)[A-Z]{1,19}_[\w<>{}\[\]]{1,80}", everything.text)
    return frozenset(_ends(each) for each in written if each.count("_") > 2)


def _is_free(name: str) -> bool:
    return name.lower() in _EVERYDAY or bool(_PLACEHOLDER.search(name))


@view
def _prefixes(everything: Reading) -> frozenset[str]:
    prefixes = set(_VARIABLE.findall(everything.text))
    return frozenset(each for each in prefixes if each[:-1].lower() in _subcommands(everything))


@view
def _subcommands(everything: Reading) -> dict[str, set[str]]:
    """The words that follow each program where the sources show a command, and not prose or a placeholder."""
    found: dict[str, set[str]] = {}
    for program, word, rest in _SHOWN.findall(f"\n{everything.text}"):
        is_prose = rest.endswith((".", ",", ":")) or not FUNCTION_WORDS.isdisjoint([word, *rest.split()])
        if not (is_prose or _PLACEHOLDER.search(word) or word.endswith(("name", "db", "file", "dir", "base"))):
            found.setdefault(program, set()).add(word)
    return found


@lru_cache(maxsize=64)
def _followers(text: str, word: str) -> set[str]:
    """The words that follow this one anywhere."""
    if not re.fullmatch(r"[\w-]+", word):
        return set()
    return set(re.findall(rf"{word}(?<![\w-]{word})(?=[^\w-]+([\w-]+))", text))
