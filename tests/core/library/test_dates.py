import json
from datetime import UTC, datetime
from io import BytesIO

import docx
import pytest
from pypdf import PdfWriter

from copydesk_core.library.dates import read_date, read_result_date
from copydesk_core.library.formats import parse
from testbed.documents import html, pdf

TEXT = "<p>Matcha is ground by stone from shaded leaves. The fair of 2019-05-04 made it known to the world.</p>"
NOW = datetime(2025, 3, 10, 12, tzinfo=UTC)


def page(head="", body=""):
    return parse(html("Matcha", body + TEXT, head).encode(), ".html", "a.html", "a")


def linked(**data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("given", "date"),
    [
        *[
            (each, "2024-03-05")
            for each in ("2024-03-05T23:30:00-08:00", "2024/3/5", "2024年3月5日 10:00", "Mar 5, 2024")
        ],
        *[(each, "2024-03-05") for each in ("Tue, 05 Mar 2024 10:00:00 GMT", "D:20240305101500+01'00'", "20240305")],
        *[("March 2024", "2024-03"), ("2024年3月", "2024-03"), ("2024", "2024"), ("25/03/2024", "2024-03-25")],
        *[("05/03/2024", "2024"), ("2024-03-05 10:00", "2024-03-05"), ("2024年3月5日星期二", "2024-03-05")],
        *[(each, None) for each in ("2999-01-01", "2024-02-30", "© 2024", "March 5", "3 days ago", "true", None)],
        *[(each, None) for each in ("0001-01-01T00:00:00Z", "1970-01-01", "2019-2024", "9" * 40)],
    ],
)
def test_a_date_is_no_more_exact_than_it_was_given(given, date):
    assert read_date(given) == date


def test_a_search_result_may_count_back_from_now():
    given = [
        "3 days ago",
        "13 hours ago",
        "a month ago",
        "2 years ago",
        "3天前",
        "Yesterday",
        "Mar 5, 2024",
        "2 pots ago",
    ]
    dates = ["2025-03-07", "2025-03-09", "2025-02", "2023", "2025-03-07", "2025-03-09", "2024-03-05", None]
    assert [read_result_date(each, NOW) for each in given] == dates


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ('<meta property="article:published_time" content="2024-03-05T10:00:00Z">', ""),
        ('<meta name="date" content="2020-01-01"><meta property="article:modified_time" content="2024-03-05">', ""),
        (f'<meta name="date" content="2024-03-05"><meta name="dateModified" content="{datetime.now(UTC)}">', ""),
        (
            linked(
                **{
                    "@graph": [
                        {"@type": "Comment", "datePublished": "2025-01-01"},
                        {"@type": ["BlogPosting"], "datePublished": "2024-03-05"},
                    ]
                }
            ),
            "",
        ),
        (
            "",
            '<p>By Ann <time datetime="2024-03-05">Tuesday</time></p><div id="comments"><time>2025-01-01</time></div>',
        ),
        ("", '<span itemprop="datePublished">5 March 2024</span>'),
        ("", "<span>发布时间：2024-03-05 10:00</span>"),
        ("", "<p>Last updated: March 5, 2024</p>"),
    ],
)
def test_a_page_has_the_date_that_it_declares(head, body):
    assert page(head, body).date == "2024-03-05"


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (
            '<meta name="copyright" content="2024"><meta itemprop="copyrightYear" content="2024">',
            "<p>© <time>2024</time></p>",
        ),
        ('<meta property="og:image" content="https://a.example/2024/03/05/a.png">', ""),
        ('<meta name="date" content="2999-01-01">', ""),
        ("", '<p>The shop opened on <time datetime="2024-03-05">Tuesday</time>.</p>'),
        ("", "<div><time>2024-03-05</time> A</div><div><time>2023-01-01</time> B</div>"),
        ("", "<aside><time>2024-03-05</time></aside>"),
        (
            linked(**{"@type": "Event", "datePublished": "2024-03-05"})
            + '<script type="application/ld+json">{</script>',
            "",
        ),
    ],
)
def test_other_dates_in_a_page_are_not_its_own(head, body):
    assert page(head, body).date is None


def test_a_page_names_its_publisher_and_its_address():
    read = page(
        '<meta property="og:site_name" content="Tea &amp; Co"><link rel="canonical" href="https://a.example/m">'
    )
    assert (read.publisher, read.address, read.source) == ("Tea & Co", "https://a.example/m", "a.html")
    graph = [{"@type": "Article", "publisher": {"@id": "#o"}}, {"@type": "Organization", "@id": "#o", "name": "茶报"}]
    assert page(linked(**{"@graph": graph})).publisher == "茶报"
    assert page('<link rel="canonical" href="https://a.example/m?token=s3cr3t-t0ken">').address is None


@pytest.mark.parametrize(
    ("head", "body", "publisher"),
    [
        ('<link rel="home" href="index.html" title="The Tea Manual">', "", "The Tea Manual"),
        ("", '<a accesskey="h" href="index.html" title="Kettle 15 Documentation">Home</a>', "Kettle 15 Documentation"),
        ('<link rel="start" title="The Tea Manual"><meta property="og:site_name" content="Uji">', "", "Uji"),
        *[(f'<link rel="top" href="/" title="{each}">', "", None) for each in ("Top", "Back to home page", "返回首页")],
    ],
)
def test_a_manuals_page_names_the_manual(head, body, publisher):
    assert page(head, body).publisher == publisher


@pytest.mark.parametrize(
    ("front", "facts"),
    [
        (
            "---\ntitle: Tea: a guide\ndate: 2024-03-05 # Tuesday\npublisher: 'Tea Co'\n---",
            ("2024-03-05", "Tea Co", None),
        ),
        ('+++\ndate = 2020-01-01\nlastmod = "2024-03-05"\n+++', ("2024-03-05", None, None)),
        (
            "---\nsource: https://a.example/m\npublished: true\ncreated: 2024-03-05\n---",
            (None, None, "https://a.example/m"),
        ),
        ("---\nsource: notes/tea.md\nurl: /tea/\nevent:\n  date: 2024-03-05\n---", (None, None, None)),
    ],
)
def test_front_matter(front, facts):
    read = parse(f"{front}\nTea.".encode(), ".md", "a.md", "a")
    assert ((read.date, read.publisher, read.address), read.passages) == (facts, [("", "Tea.")])


@pytest.mark.parametrize(("producer", "date"), [("pdfTeX", "2024-03-05"), ("Skia/PDF m120", None)])
def test_a_pdf_has_the_date_of_its_making_unless_a_browser_printed_it(producer, date):
    file, saved = PdfWriter(clone_from=BytesIO(pdf(["Tea."]))), BytesIO()
    file.add_metadata({"/CreationDate": "D:20240305101500Z", "/Producer": producer, "/Publisher": "Tea Co"})
    file.write(saved)
    read = parse(saved.getvalue(), ".pdf", "a.pdf", "a")
    assert (read.date, read.publisher) == (date, "Tea Co")


def test_a_docx_has_the_date_of_its_last_change_and_not_its_templates():
    def read():
        file.save(saved := BytesIO())
        return parse(saved.getvalue(), ".docx", "a.docx", "a")

    file = docx.Document()
    for style, text in [("List Number", "Sift."), ("List Number", "Whisk."), ("List Bullet", "Drink.")]:
        file.add_paragraph(text, style)
    assert (read().date, read().passages) == (None, [("", "1. Sift.\n\n2. Whisk.\n\n- Drink.")])
    file.core_properties.modified = datetime(2024, 3, 5, tzinfo=UTC)
    assert read().date == "2024-03-05"
