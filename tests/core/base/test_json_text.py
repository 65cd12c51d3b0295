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
    value = ["茶🍵", "a" * 2**20]
    text = json_text(json.dumps(value, ensure_ascii=False).encode())
    assert (json.loads(text), max(text)) == (value, "茶")
    assert json.loads(json_text(json.dumps(["\\🍵", *value], ensure_ascii=False).encode()))[0] == "\\🍵"
