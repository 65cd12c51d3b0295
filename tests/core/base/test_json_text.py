import json

import pytest

from copydesk_core.base.errors import BadInput
from copydesk_core.base.json_text import json_text


def test_only_what_stands_outside_strings_is_counted():
    value = {'a", [{': ['}], \\", ' * 50, "\\"], "b": [1, 2]}
    assert json.loads(json_text(json.dumps(value).encode(), max_values=6)) == value
    with pytest.raises(BadInput, match="more than 5 values"):
        json_text(json.dumps(value).encode(), max_values=5)


def test_a_large_text_keeps_its_emoji_and_is_not_widened_by_them():
    value = ["茶🍵", "茶" * 2**20]
    text = json_text(json.dumps(value, ensure_ascii=False).encode())
    assert (json.loads(text), max(text)) == (value, "茶")
    assert json.loads(json_text(json.dumps(["\\🍵", *value], ensure_ascii=False).encode()))[0] == "\\🍵"


def test_a_large_text_that_is_mostly_ascii_takes_one_byte_a_character_and_means_the_same():
    value = ["café 茶’s\n" + "tea " * 9] * 50_000 + ["🍵"]
    data = json.dumps(value, ensure_ascii=False).encode("utf-8-sig")
    text = json_text(data)
    assert (max(text), json.loads(text)) == ("é", value)
    with pytest.raises(ValueError, match="escape"):
        json.loads(json_text(data.replace("🍵".encode(), "C:\\茶".encode())))
    with pytest.raises(UnicodeError):
        json_text(data + b"\xe8")
