"""The value of a numeral, in digits, in English or in Chinese."""

import re
from collections.abc import Iterable
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_SMALL_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 10 * place for place, word in enumerate(_TENS_WORDS.split(), start=2)}
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | TENS
ORDINALS = {word: value for value, word in enumerate(_SMALL_ORDINALS.split())}
ORDINALS |= {f"{word[:-1]}ieth": value for word, value in TENS.items()}
_WORDS = _CARDINALS | ORDINALS | {"a": 1, "an": 1}
_FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25")}
_MULTIPLES = {"dozen": 12, "hundred": 100, "hundredth": 100}
_GROUPS = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
WORDS = frozenset([*_WORDS, *_FRACTIONS, *_MULTIPLES, *_GROUPS])
# What can follow digits, in the languages that articles and sources are most often in.
SCALES = _MULTIPLES | _GROUPS
for _power, _words in {
    3: "k mil mille tausend тыс 천",
    4: "만",
    6: "m mn mln mio millions millionen millón millones milhão milhões milione milioni miljoen juta triệu млн",
    8: "억",
    9: "b bn bln billions mrd milliard milliards milliarde milliarden miliardi miljard bilhão bilhões miliar tỷ млрд",
    12: "tn trn 조",
}.items():
    SCALES |= dict.fromkeys(_words.split(), 10**_power)

_HAN_DIGITS = dict(zip("零〇○一二两兩三四五六七八九", [0, 0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9], strict=True))
_HAN_TENS = {"廿": "二十", "卅": "三十"}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}
_HAN_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
HAN_SCALES = _HAN_UNITS | _HAN_GROUPS
HAN_NUMERAL = f"[{''.join([*_HAN_DIGITS, *_HAN_TENS, *HAN_SCALES])}]"
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


def one_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_UNIT = one_of([word for word, value in (_CARDINALS | ORDINALS).items() if 0 < value < 10])
_UNDER_100 = rf"(?:{one_of(TENS)}[- ]{_UNIT}|{one_of(_CARDINALS | ORDINALS)})\b"
_SCALE = rf"[- ]{one_of(_MULTIPLES | _GROUPS)}\b"
ENGLISH = (
    rf"\b(?:{_UNDER_100}(?: and a half)?|(?:half |(?:a )?quarter of )?an?(?={_SCALE}))"
    rf"(?:(?:{_SCALE}){{1,2}}(?:(?: and)? {_UNDER_100})?){{0,4}}"
)
DIGITS = (
    r"(?:\d{1,3}(?:(?:,\d{2}){0,3}(?:,\d{3}){1,6}(?:\.\d{1,12})?|(?:\.\d{3}){2,6}(?:,\d{1,6})?|\.\d{3},\d{1,2}"
    r"|(?:[ '’]\d{3}){1,6}(?:[.,]\d{1,6})?|,\d{1,2}(?!,\d))(?!\d)|\d{1,24}(?:\.\d{1,12})?|(?<![\w.\]])\.\d{1,12})"
)


def from_digits(text: str) -> list[Decimal]:
    """Each way to read them, the likeliest first: "1.200" is 1.2 in London and 1200 in Berlin."""
    bare = re.sub("[ '’]", "", text)
    if re.search(r",\d{1,2}$|\..*[.,]", bare):
        values = [Decimal(bare.replace(".", "").replace(",", "."))]
    else:
        values = [Decimal(bare.replace(",", ""))]
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        values.append(Decimal(text.replace(".", "")))
    return values


def from_english(text: str) -> Decimal:
    total = part = Decimal(0)
    for word in re.split("[- ]", re.sub("(?:and a |a )?(half|quarter)(?: of)?(?: an?)?", r"\1", text.lower())):
        if word in _GROUPS:
            total, part = (total + part * _GROUPS[word], Decimal(0)) if part else (total * _GROUPS[word], part)
        elif word in _MULTIPLES:
            part *= _MULTIPLES[word]
        else:
            part += _FRACTIONS.get(word) or _WORDS.get(word, 0)
    return total + part


def from_chinese(text: str) -> Decimal:
    """Reads 一九七六, 三百零五, 一万二, 三点五亿, 1亿2000万 and plain digits."""
    text = re.sub("[ ,多余餘]", "", text).translate(str.maketrans(_HAN_TENS))
    spelled = "".join(str(_HAN_DIGITS.get(each, each)) for each in re.sub("[点點]", ".", text))
    total = section = last = Decimal(0)
    unit = 1
    for token in re.findall(r"\d+(?:\.\d+)?|\.\d+|[^\d.]", spelled):
        if token in _HAN_UNITS:
            unit = _HAN_UNITS[token]
            section, last = section + (last or 1) * unit, Decimal(0)
        elif token in _HAN_GROUPS:
            unit = _HAN_GROUPS[token]
            amount = section + last
            total = (total + amount or Decimal(1)) * unit if total < unit else total + amount * unit
            section = last = Decimal(0)
        else:
            last = Decimal(token)
    # 一万二 is short for 一万二千.
    if unit >= 100 and len(text) > 2 and text[-2] in HAN_SCALES and text[-1] in _HAN_DIGITS:
        last *= unit // 10
    return total + section + last


def from_roman(text: str) -> int:
    values = [_ROMAN[letter] for letter in text]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
