import pytest

from copydesk_worker.workflows.article.checks import count_words, text_faults

ENGLISH = "The leaves are picked in the spring, and they are dried with care before the rain can reach them. " * 2
FRENCH = "Les feuilles sont cueillies au printemps et séchées avec soin dans la maison avant que la pluie arrive. " * 2
SIMPLIFIED = "这些茶叶在春天采摘，经过传统的发酵与干燥过程，然后运往各个国家销售给顾客。"
TRADITIONAL = "這些茶葉在春天採摘，經過傳統的發酵與乾燥過程，然後運往各個國家銷售給顧客。"
JAPANESE = "このお茶は春に摘まれ、ていねいに乾燥させてから、世界のさまざまな国へ送られています。"
RUSSIAN = "Листья собирают весной и бережно сушат в доме, пока не начались долгие дожди."
TEXTS = {"en": ENGLISH, "fr": FRENCH, "zh": SIMPLIFIED, "zh-TW": TRADITIONAL, "ja": JAPANESE, "ru": RUSSIAN}


def faults(body, language="en", words=None, headings=()):
    return text_faults(body, language=language, words=words or count_words(body), headings=headings)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("## It's a **well-known** tea [1][2].\n\n1. Pay $1,200.50 — now", 7),
        ("| a | b |\n|---|---|\n|c|d|", 4),
        ("我用iPhone拍了3张照片[12]。", 9),
        ("お茶です。", 4),
        ("", 0),
    ],
)
def test_count_words(text, count):
    assert count_words(text) == count


def test_length():
    assert faults(ENGLISH, words=44) == faults(ENGLISH, words=32) == []
    assert faults(ENGLISH, words=70) == ["The text is too short: it has 38 words, and about 70 are wanted."]
    assert faults(SIMPLIFIED, "zh", 20) == ["The text is too long: it has 34 characters, and about 20 are wanted."]
    assert faults(" \n", words=10) == ["The text is empty."]


@pytest.mark.parametrize("language", TEXTS)
def test_each_language_accepts_its_own_text_alone(language):
    assert [tag for tag, text in TEXTS.items() if not faults(text, language)] == [language]


def test_what_is_not_surely_the_wrong_language():
    assert faults("Apple的iPhone Pro Max与Google Pixel都支持Wi-Fi和USB Type-C接口，充电很快。", "zh") == []
    assert faults("- Green tea, loose leaf, low heat\n" * 10, "en-GB") == []
    assert faults(f"{ENGLISH} Its name is 西湖龙井.") == []


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_with_no_language_any_will_do_and_the_rest_is_checked(text):
    assert faults(text, "") == []
    assert faults(text, "", headings=["Price"]) == ['The heading "Price" is missing.']


def test_headings():
    body = "## 1. Green & Black\n\nA.\n\n## Extra\n\n### Inner\n\nB.\n\n## 二、**历史**：起源\n\nC."
    assert faults(body, headings=["green and black", "历史"]) == []
    assert faults(body, headings=["历史", "Extra", "Price"]) == [
        'The heading "Extra" is out of order.',
        'The heading "Price" is missing.',
    ]
    assert faults("## A\n\n## B\n\nText.\n\n# C\n\nText.\n\n## D") == [
        'The section "A" is empty.',
        'The heading "C" is a second title: it should start with "##".',
        'The section "D" is empty.',
    ]


@pytest.mark.parametrize(
    "leftover",
    [
        "&lt;think>Plan it.&lt;/think>",
        '&lt;passage number="1">',
        "&lt;｜tool▁calls▁begin｜>",
        '{"title": "Tea"}',
        "```python\nprint(1)",
        "One line&lt;br>and another.",
        "Passage 3 says that it is green.",
        "提供的资料中未提及价格。",
        "以下是修改后的版本：",
        "Visit {{ shop }} today.",
        "[Insert a photo here]",
        "Here is the revised article:",
        "Sure! Here's what you asked for.",
        "I hope this helps!",
        "As an AI, I cannot taste tea.",
        "The passages provided do not give a price.",
        "Let me know if you would like changes.",
        "以下是为您撰写的文章：",
        "希望对您有帮助。",
        "根据提供的资料，无法确定。",
    ],
)
def test_leftovers(leftover):
    assert len(faults(f"{ENGLISH}\n\n{leftover}")) == 1


@pytest.mark.parametrize(
    "prose",
    [
        "Here is the problem: tea goes stale. Here are five tips.",
        "She works as an AI researcher, and the sources provided water all year.",
        'The bot replied, "As an AI, I cannot taste tea."',
        "Write `{{ name }}` or `<think>` in the template.",
        '```json\n{"title": "Tea"}\n# a comment\n```',
        "Of course, prices vary. The passages under the fort are narrow.",
        "Use the provided materials. Let me know if you like it in the comments!",
        "以下是最常见的几个版本：家用和商用。申请时，提供的资料将予保密。",
        "以下是三种常见的泡法。厂家提供的材料很结实。",
    ],
)
def test_ordinary_prose(prose):
    assert faults(f"{ENGLISH}\n\n{prose}") == []
