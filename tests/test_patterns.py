"""Before Python 3.11.5, a possessive repeat of a group does not go back after a turn that fails part of the way.

It then matches wrongly, or without end. Debian 12 has 3.11.2. An atomic group means the same, and works there.
"""

import ast
import re
from re import _parser

import pytest

from testbed.servers import REPOSITORY

_ONE_CHARACTER = (_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY)
_POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def _cannot_fail_part_of_the_way(items):
    """Each alternative is plain characters, or the repeat of one. Such a repeat may stay: it needs no memory."""
    match list(items):
        case [(_parser.BRANCH, (_, alternatives))]:
            return all(map(_cannot_fail_part_of_the_way, alternatives))
        case [(_parser.POSSESSIVE_REPEAT, (1, _, repeated))]:
            return len(repeated) == 1 and repeated[0][0] in _ONE_CHARACTER
    return all(kind in _ONE_CHARACTER for kind, _ in items)


def _is_safe(part):
    if isinstance(part, tuple) and part[0] is _parser.POSSESSIVE_REPEAT:
        return _cannot_fail_part_of_the_way(part[1][2])
    return not isinstance(part, tuple | list | _parser.SubPattern) or all(map(_is_safe, part))


def _strings(node):
    if isinstance(node, ast.JoinedStr):
        # Anything may be filled in.
        yield "".join(each.value if isinstance(each, ast.Constant) else "(?:x*y)" for each in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
        yield node.value if isinstance(node.value, str) else node.value.decode("latin-1")
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _unsafe(source):
    patterns = filter(_POSSESSIVE_GROUP.search, _strings(ast.parse(source)))
    return [each for each in patterns if not _is_safe(_parser.parse(each))]


@pytest.mark.parametrize("pattern", ["(?:ab?c)*+", "x|((?!C).)++", "(?:a|b(?=c)){1,9}+"])
def test_a_repeat_that_would_go_wrong_is_found(pattern):
    assert _unsafe(repr(pattern)) == [pattern]


def test_no_pattern_would_go_wrong_on_the_python_of_debian_12():
    sources = (file for folder in ("core", "producer", "worker") for file in (REPOSITORY / folder).rglob("*.py"))
    found = {str(file): unsafe for file in sources if (unsafe := _unsafe(file.read_text()))}
    assert found == {}, "Write (?>(?:…)*) in the place of (?:…)*+"
