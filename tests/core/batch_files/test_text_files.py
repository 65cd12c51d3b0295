import json

import pytest

from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.spec import MAX_ROWS

TOPICS = ["Oolong, roasted", "普洱茶的历史"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", " Oolong, roasted \r\n\r\n普洱茶的历史\r\n"),
        ("a.txt", "# Spring\n1. Oolong, roasted\n2、普洱茶的历史"),
        ("a.txt", "Here are two topics:\n\n- Oolong,\xa0roasted\n- 普洱茶的历史"),
        ("a.csv", '```csv\ntopic\n"Oolong, roasted"\n普洱茶的历史\n```\n'),
        ("a.json", f"```json\n{json.dumps(TOPICS)}\n```"),
        ("a.json", json.dumps({"title": "Spring", "rows": [{"topic": topic} for topic in TOPICS]})),
        ("a.txt", 'Topic\r\n"Oolong, roasted"\r\n普洱茶的历史\r\n'),
        ("a.txt", '主题\t字数\r\n"Oolong, roasted"\t\r\n普洱茶的历史\t\r\n'),
        ("a.jsonl", '{"Topic": "Oolong, roasted"}\n\n{"input": {"topic": "普洱茶的历史", "words": null}}'),
        ("a.jsonl", json.dumps([{"topic": topic} for topic in TOPICS], indent=2)),
        ("a.json", '{"topic": "Oolong, roasted"}\n{"topic": "普洱茶的历史"}\n'),
        ("a.json", '{"jobs": [{"topic": "Oolong, roasted", "words": ""}, {"主题": "普洱茶的历史"}]}'),
        ("a.json", json.dumps({"topics": TOPICS}, ensure_ascii=False)),
        ("a.CSV", 'Topic ,words,\r\n"Oolong, roasted",,\r\n,,\r\n普洱茶的历史\r\n'),
        ("a.csv", "Topics;\n;\nTOPIC;Word count\nOolong, roasted;n/a\n普洱茶的历史;\nTotal;0"),
        ("a.csv", "sep=|\ntopic|tone\nOolong, roasted|\ntopic|tone\n普洱茶的历史|-"),
        ("a.csv", "标题\nOolong, roasted\n普洱茶的历史"),
        ("a.csv", "主题（必填），字数\rOolong, roasted，\r普洱茶的历史，"),
        ("a.tsv", "\ttopic\n\tOolong, roasted\n\t普洱茶的历史"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_every_form_gives_the_same_jobs(read, name, text, encoding):
    specs = [parse_job(job) for job in read(name, text.encode(encoding)).jobs]
    assert [(spec.input, spec.metadata) for spec in specs] == [({"topic": topic}, {}) for topic in TOPICS]


def test_an_encoding_can_be_named(read, refusal):
    data = "主題\n凍頂烏龍茶".encode("big5")
    assert read("a.csv", data, encoding="big5").jobs == [{"topic": "凍頂烏龍茶"}]
    assert "cannot be read as 'utf-8'" in refusal("a.csv", data, encoding="utf-8")
    assert "cannot be read as 'big6'" in refusal("a.csv", data, encoding="big6")


def test_a_guess_at_an_older_encoding_is_shown(read):
    text = "topic\nКак заварить чай"
    (note,) = read("a.csv", text.encode("cp1251")).notes
    assert note.startswith("Read as Windows-1251, as in 'Как заварить чай'.")
    assert read("a.csv", text.encode("cp1251"), encoding="cp1251").notes == read("a.csv", text).notes == []


def test_a_number_in_front_stays_unless_every_line_has_one(read):
    assert read("a.txt", "1. FC Köln\n#1 teas").jobs == [{"topic": "1. FC Köln"}, {"topic": "#1 teas"}]


def test_a_tsv_file_with_no_quoting_keeps_its_quotes(read, refusal):
    jobs = read("a.tsv", 'topic\ttone\n"Green" tea\t"dry"\n').jobs
    assert jobs == [{"topic": '"Green" tea', "tone": '"dry"'}]
    assert "row 2 is not valid" in refusal("a.tsv", 'topic\ttone\n"Green" tea\t"two\nlines"\n')


def test_an_object_is_one_job_unless_it_is_around_a_list_of_them(read):
    assert read("a.json", '{"title": "Tea", "labels": ["a"]}').jobs == [{"topic": "Tea", "metadata": {"labels": ["a"]}}]
    file = read("a.json", '{"name": "Spring", "jobs": ["Tea"]}')
    assert (file.jobs, file.notes) == ([{"topic": "Tea"}], ["Left out, as beside the list of jobs: 'name'."])


def test_other_columns_are_metadata_and_those_that_look_like_fields_get_a_hint(read):
    file = read("a.csv", "ID,Title,Topic,Langauge,Source,Words (actual),备注,备注,,options\n1,T,Tea,zh,Ann,9,a,b,c,d")
    own = ["ID", "Title", "Langauge", "Source", "Words (actual)", "备注", "备注 (8)", "column 9", "options"]
    (job,) = file.jobs
    assert (list(job), list(job["metadata"])) == (["topic", "metadata"], own)
    assert file.columns == [*own[:2], "Topic", *own[2:]]
    assert all(repr(column) in file.notes[0] for column in own)
    assert "Did you mean 'language' by 'Langauge'?" in " ".join(file.notes)


def test_a_plug_ins_row_gives_it_every_column_and_the_profile_is_only_a_default(read):
    file = read("a.csv", "Workflow,Text,topic,profile\ndigest,Long,,\n,Long,Tea,blog", profile="news")
    assert file.jobs == [
        {"workflow": "digest", "text": "Long", "profile": "news"},
        {"topic": "Tea", "profile": "blog", "metadata": {"Text": "Long"}},
    ]


def test_whatever_is_left_out_or_doubled_is_told(read):
    file = read("a.csv", "Spring plan,\n序号,标题\n1,Tea\n2,Tea\n3,\n序号,标题\n合计,2")
    assert file.places == ["a.csv, row 3", "a.csv, row 4"]
    told = " ".join(file.notes)
    for words in (
        "above it: row 1",
        "total: row 7",
        "again: row 6",
        "column '标题'",
        "other field: row 5",
        "row 4 (as row 3)",
    ):
        assert words in told


def test_all_bad_rows_are_reported_at_once_by_the_number_that_the_spreadsheet_shows(refusal):
    text = (
        'Plan\n\ntopic,字数,language,custom_id\n"Two\nlines",,,a\n,500\n\nTea,many,Klingonish\nTea,,,a\na,,,,e\n#REF!'
    )
    assert [line.strip() for line in refusal("a.csv", text).splitlines()[1:]] == [
        "a.csv, row 5: topic: is missing",
        "a.csv, row 7: 字数: 'many' is not one whole number, such as 1500, or a range; "
        "language: 'Klingonish' is not a known language; give a name or a code, such as Chinese or zh",
        "a.csv, row 8: custom_id: 'a' is also that of row 4; give each row its own",
        "a.csv, row 9: column 5 has no header; a cell that holds the separator needs quotes",
        "a.csv, row 10: topic: its formula has no value (#REF!); correct it in the spreadsheet, and save",
    ]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", "\n \n", ["holds no jobs"]),
        ("a.csv", "topic\n", ["holds no jobs"]),
        ("a.json", "", ["holds no jobs"]),
        ("a.docx", "PK", [".txt", ".jsonl", ".xlsx"]),
        ("a.txt", bytes(range(256)) * 4, ["not a text file"]),
        ("a.txt", "Tea\t600", ["line 1: it holds a tab"]),
        ("a.jsonl", '{"topic": "a"}\n{topic}\n["b"]', ["line 2: not valid JSON", "line 3: each line is one object"]),
        ("a.jsonl", '{"topic": "a", "topic": "b"}', ["gives 'topic' twice"]),
        ("a.jsonl", '{"topic": "a", "Topic": "b"}', ["Topic: is given twice"]),
        ("a.jsonl", '{"topci": "a"}', ["topic: is missing", "Did you mean 'topic' by 'topci'"]),
        ("a.json", '[\n{"topic": "a"}\n{"topic": "b"}]', ["not valid JSON", "line 3"]),
        ("a.json", '[{"topic": "a"}, 5]', ["item 2: a job is an object"]),
        ("a.json", '{"topics": ["a"], "language": "zh"}', ["'language' stands beside the list"]),
        ("a.json", '{"keywords": ["a", "b"]}', ["topic: is missing"]),
        ("a.json", '{"topic": "a", "words": Infinity}', ["not one whole number"]),
        ("a.jsonl", '```\n{"topic": "a"}\n{topic}\n```', ["queued. a.jsonl, line 3: not valid JSON"]),
        ("a.csv", "topic\nTea\nTea,600", ["row 3: column 2 has no header"]),
        ("a.csv", 'topic\nTea\n"Tea\nmore', ["row 3 is not valid CSV"]),
        ("a.csv", "topic,主题\na,b", ["repeats topic"]),
        ("a.csv", "Oolong\nPu-erh", ["no header with a `topic` column", ".txt"]),
        ("a.csv", "topci,words\nTea,600", ["Is 'topci' in row 1 meant to be it?"]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(refusal, name, content, words):
    message = refusal(name, content)
    assert all(each in message for each in words), message


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.txt", lambda: b"a" * (100 * 2**20 + 1), "larger than 100 MB"),
        ("a.txt", lambda: "a\n" * (MAX_ROWS + 1), "more than 100,000 rows"),
        ("a.csv", lambda: "topic\n" + "a\n" * (MAX_ROWS + 1), "more than 100,000 rows"),
        ("a.json", lambda: json.dumps(["a"] * (MAX_ROWS + 1)), "more than 100,000 rows"),
        ("a.csv", lambda: "topic" + "\n" * 5_000_001, "more than 5,000,000 lines"),
        ("a.csv", lambda: "topic\n" + "," * 2**21, "line 2 is larger than a job may be"),
        ("a.csv", lambda: "topic," + ",".join(map(str, range(200))), "more than 200 columns"),
        ("a.csv", lambda: "topic,notes\na," + "x" * 300_000, "row 2: the job is larger than 256 kB"),
        ("a.jsonl", lambda: "[" * 100_000, "nested more than 32"),
        ("a.json", lambda: "[" + "[]," * 5_000_000, "lists and objects"),
        ("a.jsonl", lambda: ('{"topic": [' + "1," * 100_000 + "1]}\n") * 31, "more than 3,000,000 values"),
        ("a.csv", lambda: "topic" + ",a" * 199 + ("\na" + ",a" * 199) * 10_001, "more than 2,000,000 cells"),
        ("a.csv", lambda: 'topic\n"a' + "\nb" * 2**20, "row 2 is not valid CSV (it is larger than a job may be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(refusal, name, make, words):
    assert words in refusal(name, make())


def test_a_checks_fields_are_fields_only_in_a_checks_row(read):
    file = read("a.csv", "workflow,topic,URL,Name\n,Tea,https://a.example,Ann\ncopydesk.check,,https://b.example,")
    assert file.jobs == [
        {"topic": "Tea", "metadata": {"URL": "https://a.example", "Name": "Ann"}},
        {"workflow": "copydesk.check", "url": "https://b.example"},
    ]
