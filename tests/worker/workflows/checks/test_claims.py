from itertools import permutations

import pytest

from copydesk_worker.workflows.article.checks import assess, split


def faults(body, *passages, given=""):
    return [fault for sentence in split(body) for fault in assess(sentence, passages, given).faults]


def against(claim, source):
    return faults(f"We saw {claim} [1].", f"They had {source} there.")


SPELLINGS = [
    ["1.2 million", "1,200,000", "120万", "一百二十万", "１２０萬", "1.200.000", "1 200 000", "$1.2m", "12 lakh"],
    ["230 million", "2.3亿", "2亿3000万", "二点三亿", "two hundred and thirty million", "0.23bn"],
    ["12,000 cups", "一万二千杯", "1万2千", "twelve thousand", "一万二"],
    ["three farms", "3 farms", "三家农场"],
    ["305", "three hundred and five", "三百零五"],
    ["5%", "five percent", "5 per cent", "百分之五", "５％"],
    ["40%", "four in ten", "two-fifths", "五分之二", "四成"],
    ["6.5", "6½", "six and a half", "6,5"],
    ["the 23rd", "the twenty-third", "第二十三", "第23"],
    ["4 July 1776", "July 4, 1776", "1776年7月4日", "一七七六年七月四日", "1776-07-04", "the 4th of July, 1776"],
    ["9 Sept. 2001", "Sep 9th, 2001", "2001 年 9 月 9 日", "9/9/2001", "9 septembre 2001", "9. September 2001"],
    ["March 1990", "1990年3月"],
    ["March 2024", "2024-03"],
    ["35%", "三成五的人"],
    ["6.39‰", "千分之六点三九", "6.39 per thousand"],
    ["2.5 years", "两年半", "two and a half years"],
    ["250,000", "a quarter of a million", "25万"],
    ["1,299 yuan", "1，299元", "RMB 1299"],
    ["25 years", "廿五年"],
    ["the 1960s", "20世纪60年代", "上世纪六十年代", "the '60s", "the sixties"],
    ["the 19th century", "the nineteenth century", "十九世纪", "19世纪", "the 1800s"],
    ["1914–18", "1914 to 1918", "1914年至1918年"],
    ["7 to 8 million", "7,000,000-8,000,000", "700万至800万", "700至800万"],
    ["1.5 gigatons", "1.5 billion tons", "15亿吨"],
]


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda each: each[0])
def test_each_spelling_supports_each_other_and_is_missed_where_absent(spellings):
    assert [pair for pair in permutations(spellings, 2) if against(*pair)] == []
    assert [claim for claim in spellings if not against(claim, "77 things in June 1555")] == []


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("about 1,200", "1,234"),
        ("about 350", "337"),
        ("nearly 400 billion", "390 billion"),
        ("more than 300", "308"),
        ("1.2 million", "1,234,567"),
        ("约85万人", "853,382"),
        ("510多万人", "5,105,768"),
        ("三十人左右", "29 people"),
        ("a third of them", "34%"),
        ("the 1960s", "1964"),
        ("the 18th century", "1776"),
        ("July 1776", "4 July 1776"),
        ("5 April 1754", "a march in 1754, on April 5"),
        ("it on the 16th", "April 16"),
        ("6 July", "July 4–6"),
        ("the 49th final", "Final XLIX"),
        ("20 years", "two decades"),
        ("四千克", "4 kg"),
        ("15:30", "3:30 pm"),
        ("12%", "| Share (%) | 12 |"),
        ("5.2%", "5.23%"),
        ("公元前四千纪", "the 4th millennium BC"),
        ("百分之百来自学费", "全部来自学费"),
        ("over a third of them", "37%"),
        ("超过三分之二", "70%"),
        ("1.5 km", "1500 metres"),
        ("500 grams", "0.5千克"),
        ("2000多年的历史", "two millennia"),
        ("18 months", "一年半"),
        ("the 14th plan", "“十四五”规划"),
        ("第二次世界大战", "WWII"),
        ("that in 1914 people left", "1914年"),
        ("300元", "NT$300"),
        ("50 pounds", "£50"),
        ("50英镑", "GBP 50"),
        ("72÷rate", "years = 72÷rate"),
        ("300 mills", "农场有12，300座磨坊"),
    ],
)
def test_what_follows_from_the_source(claim, source):
    assert against(claim, source) == []


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("1.2 billion", "1.2 million"),
        ("12万", "1.2 million"),
        ("1,200", "1,234"),
        ("about 100", "140"),
        ("about 1,300", "1,234"),
        ("more than 300", "298"),
        ("fewer than 300", "308"),
        ("about 2,000 people", "a fair in 1998"),
        ("around 1997", "1998"),
        ("5 July 1776", "4 July 1776 and 5 ships"),
        ("4 June 1776", "4 July 1776"),
        ("1777年7月4日", "4 July 1776, and more in 1777"),
        ("5 April 1854", "a march in 1754, on April 5"),
        ("it in October", "it in November"),
        ("the 1970s", "1964"),
        ("the 19th century", "the 20th century"),
        ("5%", "5 years"),
        ("25公里", "25 miles"),
        ("5.2%", "5.29%"),
        ("约1.5万件", "16,000 objects"),
        ("a December launch", "a launch in March"),
        ("over a third of them", "31%"),
        ("300亿元", "$30 billion"),
        ("70 mg", "70 g"),
        ("300 metres", "300 feet"),
        ("6%", "6‰"),
        ("50%", "上半年的20%"),
        ("2 years", "both kinds"),
        ("12 farms", "farms[12]"),
        ("the second-largest", "the fifth-largest"),
        ("第二大市场", "第五大市场"),
        ("历时四周", "历时五周"),
        ("eight chairs", "a vote on October 8"),
        ("8 chairs in the café", "a vote on October 8"),
        ("£50", "$50"),
        ("50 euros", "50英镑"),
    ],
)
def test_what_does_not(claim, source):
    assert len(against(claim, source)) == 1


@pytest.mark.parametrize(
    "claim",
    [
        "One of the two sides came first, and may march on the Seven Sisters",
        "It has three parts: leaf, water and time",
        "Step 4 saves an MP3 of the 3D model with `gain=11` to https://example.com/2031",
        "It ranks No. 1, with third-party tests and 24/7 support",
        "五台山四周的90后三番五次地谈起二十四节气",
        "两次世界大战之间，第四纪的研究兴起",
        "这一点十分重要，千万不要一概而论，四川的百姓三三两两地等了几十年",
    ],
)
def test_a_numeral_that_states_no_fact(claim):
    assert faults(f"{claim} [1].", "Nothing to count, though https://example.com/ has the rest.") == []


def test_a_small_number_may_be_spelled_out_in_a_language_that_is_not_read():
    french = "Il y a trois fermes dans la vallée et le long de la côte."
    assert faults("It has three farms [1].", french) == []
    assert faults("It has 300 farms [1].", french) == ['The number "300" is not in source 1.']


def test_only_the_cited_passages_count_and_the_fault_names_them():
    passages = ["It has 40 farms.", "It has 75 mills.", "It is green."]
    assert faults("It has 40 farms and 75 mills [1][2].", *passages) == []
    assert faults("It has 40 farms [2][3].", *passages) == ['The number "40" is not in sources 2 and 3.']
    assert faults("It has 75 mills. It is big [1].", *passages) == ['The number "75" is not in source 1.']


def test_a_citation_to_nothing_is_reported_once():
    assert faults("It has 40 farms. It is big [0][2].", "Tea.") == [
        "The citation [0] leads to no source.",
        "The citation [2] leads to no source.",
    ]


def test_the_users_own_figures_need_no_source():
    body = "These are the 15 best teas for 2026 [1]."
    assert len(faults(body, "Tea.")) == 2
    assert faults(body, "Tea.", given="15 teas for 2026") == []


SAID = "The grower said: “We don’t pick in the rain, and we never hurry the leaf.”"


@pytest.mark.parametrize(
    ("claim", "source", "right"),
    [
        ('"We don\'t pick in the rain," she said', SAID, True),
        ("She said “we don’t pick … [and] never hurry the leaf”", SAID, True),
        ('"We don\'t pick in the snow," she said', SAID, False),
        ("It is a rule that ‘we don’t ever hurry the leaf’", SAID, False),
        ("She said “never hurry the leaf … in the rain”", SAID, False),
        ('She said "always hurry"', SAID, False),
        ('The "slow tea" of "A Year in the Hills of Assam"', SAID, True),
        ("她说：“我们从不在雨天采茶。”", SAID, True),
        ("她的原话是“we never hurry the kettle”", SAID, False),
        ("她说：“我们从不在雨天采茶。”", "茶农表示，我们 从不在雨天采茶，也不赶工。", True),
        ("她说：「我们从不在晴天采茶。」", "茶农表示，我们从不在雨天采茶，也不赶工。", False),
        ('She said "we never pick in the rain"', "Nous ne cueillons pas sous la pluie, dit la dame de la ferme.", True),
    ],
)
def test_quotations(claim, source, right):
    assert [fault.split()[1] for fault in faults(f"{claim} [1]", source)] == ([] if right else ["quotation"])


@pytest.mark.parametrize(
    "sentence",
    [
        "Here are five tips, and 3 mistakes to avoid.",
        "Steep for 3 minutes at 80°C.",
        "Set aside 20% of your budget, or about $50.",
        "The harvest of 1987 changed everything.",
        'Ask yourself, "what do I want from this cup?"',
        "July is a good month for iced tea.",
        "Tea has come a long way since the 19th century.",
        "建议用85度的水泡3分钟，预算控制在200元以内。",
        'In other words, "good enough" will do.',
        "俗话说：“酒香不怕巷子深。”",
        "很多人认为“越陈越香”，其实未必。",
        "下面从三个方面来看。",
    ],
)
def test_no_citation_is_needed(sentence):
    assert faults(sentence, "The harvest of 1987 failed.") == []
    assert faults(f"{sentence} The harvest failed [1].", "The harvest of 1987 failed.") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Sales rose by 45%.",
        "The market is worth $3 billion.",
        "Use of tea rose by 45%.",
        "Remember that a study found 45% of cups too hot.",
        "The estate opened in 1923.",
        "It opened on 4 July 1987.",
        'Its owner said, "this is the finest leaf we have grown."',
        "全国有三千万茶农。",
        "销量增长了百分之四十。",
    ],
)
def test_a_citation_is_needed(sentence):
    [fault] = faults(sentence, "The harvest of 1987 failed.")
    assert fault.endswith("has no citation.")


WORDS = [f"{first}{second}" for first in ("ba", "ko", "mi", "su", "te", "lo", "ra", "nu") for second in "bdgklmprvz"]


def test_copies():
    source = " ".join(WORDS)
    assert faults(" ".join(WORDS[:19]), "Tea.", source) == []
    assert "copied from source 2 without credit" in faults(" ".join(WORDS[:20]), "Tea.", source)[0]
    assert faults(f"{' '.join(WORDS[:59])} [1].", source) == []
    assert "without quotation marks" in faults(f"{' '.join(WORDS[:60])} [1].", source)[0]
    assert faults(f'"{source}" [1].', source) == []


def test_a_copy_can_run_over_several_sentences():
    sentences = [" ".join(WORDS[start : start + 25]).capitalize() for start in (0, 25, 50)]
    assert len(faults(" [1]. ".join(sentences) + " [1].", ". ".join(sentences))) == 1


def test_a_copy_in_chinese():
    source = "春天的茶园里到处都是忙碌的身影，采茶人背着竹篓沿着山坡慢慢前行，把最嫩的芽叶轻轻摘下送往作坊。"
    assert len(faults(source, source)) == 1
    assert faults(source[:25], source) == []


def test_a_sentence_full_of_faults_reports_a_few():
    assert len(faults(f"{', '.join(map(str, range(1001, 1400)))} [1].", "Tea.")) == 8
