"""Writes an equation on one line, as people type it. With its parts merely joined, ½ would be 12."""

import re
from typing import Any

from copydesk_core.library.formats.elements import children, name_of, value_of
from copydesk_core.library.passages import raised

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SWITCH = re.compile(r"((?:\\[a-z]++ ?+-?+\d*+ ?+){1,20})\(([^()]*)\)", re.IGNORECASE)
# Stand-ins for the brackets of a part that is done.
_DONE = str.maketrans("()", "\x01\x02")


def of_office(element: Any) -> str:
    """Office's own markup."""

    def part(name: str) -> str:
        return "".join(map(of_office, children(element, name)))

    def setting(name: str, default: str) -> str:
        found = element.find(f"{{*}}{name_of(element)}Pr/{{*}}{name}")
        return default if found is None else value_of(found)

    match name_of(element):
        case "t":
            return str(element.text or "")
        case "del" | "moveFrom":
            return ""
        case "f" if setting("type", "") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _index(part("sub")) + _power(part("sup"))
        case "sPre":
            return " " + _index(part("sub")) + _power(part("sup")) + part("e")
        case "limLow":
            return part("e") + _index(part("lim")) + " "
        case "limUpp":
            return part("e") + _power(part("lim")) + " "
        case "rad":
            return _root(part("e"), part("deg"))
        case "nary":
            return f"{setting('chr', '∫')}{_index(part('sub'))}{_power(part('sup'))} {part('e')}"
        case "func":
            return f"{part('fName').strip()} {part('e')}"
        case "acc":
            return part("e") + setting("chr", "\u0302")
        case "bar":
            return part("e") + "\u0305"
        case "d":
            inside = setting("sepChr", "|").join(map(of_office, children(element, "e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "mr":
            return ", ".join(map(of_office, children(element, "e")))
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(filter(None, map(of_office, children(element))))
    return _joined([(name_of(each) == "f", of_office(each)) for each in children(element)])


def of_mathml(element: Any) -> str:
    parts = [of_mathml(each) for each in children(element)]
    first, second, third = [*parts, "", "", ""][:3]
    match name_of(element):
        case "annotation" | "annotation-xml" | "mphantom":
            return ""
        case "mfrac":
            return _fraction(first, second)
        case "msup":
            return first + _power(second)
        case "msub" | "munder":
            return first + _index(second)
        case "msubsup" | "munderover":
            return first + _index(second) + _power(third)
        case "msqrt":
            return _root("".join(parts), "")
        case "mroot":
            return _root(first, second)
        case "mfenced":
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
        case "mtr":
            return ", ".join(parts)
        case "mtable":
            return "; ".join(parts)
    own = re.sub("[\u2061-\u2064]", "", element.text or "")
    fractions = (name_of(each) == "mfrac" for each in children(element))
    return (own if name_of(element) == "mtext" else own.strip()) + _joined(list(zip(fractions, parts, strict=True)))


def of_field(code: str) -> str:
    r"""Word's older EQ field: \f(1,2) is a half, and \o(\s\up 9(chá),茶) a character with its reading."""

    def done(switch: re.Match[str]) -> str:
        kind, parts = switch[1].lower(), re.split("[,;]", switch[2])
        if kind.startswith(r"\f") and len(parts) == 2:
            text = _fraction(*parts)
        elif kind.startswith(r"\r"):
            text = _root(parts[-1], "".join(parts[:-1]))
        elif kind.startswith(r"\o"):
            text = parts[-1]
        else:
            text = _power(switch[2]) if r"\up" in kind else switch[2]
        return text.translate(_DONE)

    code = re.sub(r'\\\* *(?:"[^"]*"|\w+)', "", code[:2000]).strip()
    while (simpler := _SWITCH.sub(done, code)) != code:
        code = simpler
    return code.replace("\x01", "(").replace("\x02", ")")


def superscript(text: str) -> str:
    """Raised text outside an equation. The letters of 1st stay on the line, but 2ⁿ is not 2n."""
    is_power = re.fullmatch(r"[knxyt]|(?=.*[a-z])(?=.*[-+−/])[-+−/.\da-z]{2,12}", text)
    return _power(text) if is_power else raised(text)


def subscript(text: str, before: str, after: str) -> str:
    """CO2 is as people type it, but log₂8 is not log28."""
    return text.translate(_LOWERED) if before[-1:].isdecimal() or after[:1].isdecimal() else text


def _joined(parts: list[tuple[bool, str]]) -> str:
    """Each part says whether it is a fraction. One and a half is 1 1/2, and not 11/2."""
    text, after_fraction = "", False
    for is_fraction, part in (each for each in parts if each[1]):
        touches = (is_fraction or after_fraction) and text[-1:].isalnum() and part[0].isalnum()
        text, after_fraction = text + " " * touches + part, is_fraction
    return text


def _fraction(above: str, below: str) -> str:
    return f"{_grouped(above)}/{_grouped(below)}"


def _root(of: str, degree: str) -> str:
    return f"{degree and ' '}{raised(degree)}√{_grouped(of)}"


def _power(text: str) -> str:
    return raised(text) if re.fullmatch(r"[-+−]?\d*|[′″°∘*]+", text) else f"^{_grouped(text)}"


def _index(text: str) -> str:
    return text.translate(_LOWERED) if re.fullmatch(r"\d*", text) else f"_{_grouped(text)}"


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.,]+%?|[^\W\d]+|\([^()]*\)|.?", text := text.strip()) else f"({text})"
