import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk_core.base.addresses import addresses_in, credentials_of, strip_credentials, without_credentials
from copydesk_core.net.given_addresses import Given

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"
RANDOM = "4f9a8b7c6d5e4f3a2b1c0d"


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://me:pw@wiki/page?token=abc", "https://wiki/page"),
        (
            "HTTPS://ghp_abc@Wiki:8443/a%2fb?b=2&token=abc&a=%7e+x&flag#top",
            "HTTPS://Wiki:8443/a%2fb?b=2&a=%7e+x&flag#top",
        ),
        ("https://me@corp.com:p@ss@wiki/@page?to=a@b", "https://wiki/@page?to=a@b"),
        ("https://me:p/w#1@wiki/page", "https://wiki/page"),
        ("http://me:pw@[::1]:81/", "http://[::1]:81/"),
        ("postgresql://me:pw@db/app?sslmode=require&password=pw", "postgresql://db/app?sslmode=require"),
        ("https://a/?access_token=1&api_key=2&apiKey=3&X-Api-Key=4&private_token=5&id=7", "https://a/?id=7"),
        ("https://a/?client_secret=1&PASSWORD=2&auth=3&%74oken=4&user[token]=5&flag", "https://a/?flag"),
        ("https://a/?token=1&amp;id=7", "https://a/?id=7"),
        ("https://a/?token=1#part", "https://a/#part"),
        ("https://a/p;jsessionid=A1?id=7", "https://a/p?id=7"),
        ("https://a/#access_token=1&state=x", "https://a/#state=x"),
        ("https://a/#/doc?token=1&id=7", "https://a/#/doc?id=7"),
        (f"https://a/?t={JWT}&key=AIzaSyA1b2C3&code=4f9a8b7c6d5e4f3a2b1c0d&q=tea", "https://a/?q=tea"),
        ("https://a/view?url=https%3A%2F%2Fme%3Apw%40b%2Fc%3Ftoken%3D1", "https://a/view?url=https%3A%2F%2Fb%2Fc"),
        ("https://a/view?url=https://me:pw@b/c?token=1", "https://a/view?url=https://b/c"),
        (
            "https://s3/f.pdf?versionId=3&X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=AKIA%2F1&X-Amz-Date=2026"
            "&X-Amz-Expires=60&X-Amz-SignedHeaders=host&X-Amz-Security-Token=t&X-Amz-Signature=ab",
            "https://s3/f.pdf?versionId=3",
        ),
        ("https://s3/f?AWSAccessKeyId=AKIA&Expires=1&Signature=a%3D", "https://s3/f"),
        (
            "https://gcs/f?X-Goog-Credential=me&X-Goog-Date=1&X-Goog-Signature=ab&generation=4",
            "https://gcs/f?generation=4",
        ),
        ("https://gcs/f?GoogleAccessId=me&Expires=1&Signature=ab", "https://gcs/f"),
        ("https://blob/f?sp=r&st=1&se=2&spr=https&sv=2022&sr=b&sig=a%2B&snapshot=9", "https://blob/f?snapshot=9"),
        ("https://cdn/f?w=9&Policy=ey&Signature=a~&Key-Pair-Id=K2", "https://cdn/f?w=9"),
        ("https://cdn/f?hdnts=exp=1~hmac=ab&__token__=x&auth_key=1-0-0-ab&sign=9f8e7d6c5b", "https://cdn/f"),
        ("https://cdn/f?md5=ab&expires=1", "https://cdn/f"),
        ("https://a/?share_key=1&developerKey=2&wskey=3&pass=hunter&db_pass=s3cret&id=7", "https://a/?id=7"),
        (f"https://a/?token_v2={RANDOM}&token2={RANDOM}&access={RANDOM}&token_id=7", "https://a/?token_id=7"),
        (f"https://a/?access_token=12|{RANDOM}&id=7", "https://a/?id=7"),
        ("https://a/?password=pässwort&id=7", "https://a/?id=7"),
        ('https://a/?q="green tea"&token=x', 'https://a/?q="green tea"'),
        ("https://t0k!en@a/p", "https://a/p"),
    ],
)
def test_credentials_are_dropped_and_the_rest_is_untouched(given: str, shown: str) -> None:
    assert without_credentials(given) == strip_credentials(given) == shown
    assert without_credentials(shown) == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://medium.com/@writer/post?author=ann&keyword=tea&design=1&signal=2&passage=3&monkey=4",
        "https://a:8080/@writer?mail=a@b.org",
        "https://a/?key=oolong&sign=leo&session=2024&code=US&sid=42&sort_key=name&key=PROJ-123&key=%E8%8C%B6",
        "https://a/?pageToken=CAoQAA&max_tokens=5&tokenizer=bpe&token_type=word",
        "https://a/?sp=1&se=2&expires=3&policy=privacy&v=dQw4w9WgXcQ&id=4f9a8b7c6d5e4f3a2b1c0d",
        "https://a/token/password?&&x=%zz&#token",
        "https://a/?api_key=YOUR_API_KEY&token={token}&password=",
        "http://[::1]/@a?",
        "notes/tea.md",
        "https://a/?has_password=true&use_auth=false&time_signature=3-4&access=public",
        "http://localhost:${PORT}/@vite/client",
        "ssh://git@github.com/tea",
        "postgresql://user:password@localhost/app",
    ],
)
def test_an_innocent_address_stays(url: str) -> None:
    assert without_credentials(url) == strip_credentials(url) == url


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Read https://me:pw@a/p?token=x. Then stop.", "Read https://a/p. Then stop."),
        (
            "See [it](https://a/Tea_(drink)?token=x), or 'https://a?sig=y'!",
            "See [it](https://a/Tea_(drink)), or 'https://a'!",
        ),
        ("请总结https://me:pw@a/茶?token=x的内容，谢谢", "请总结https://a/茶的内容，谢谢"),
        (
            "https://a?token=x;notes.md|https://b?sig=y|c.md,https://u:p@d",
            "https://a;notes.md|https://b|c.md,https://d",
        ),
        ("Use https://me:p'a\"s(s,@a/p now", "Use https://a/p now"),
        ('{"url": "https://a?token=x", "to": "a@b"}', '{"url": "https://a", "to": "a@b"}'),
        (r"Escaped: https\://me:pw@a/p?access\_token=x", r"Escaped: https\://a/p"),
        ("https://me:abcd efgh@a/p", "https://a/p"),
        ("https://a/My Page?token=x&id=7", "https://a/My Page?id=7"),
        ("https://a:81，或https://b.org请发给me@b.org", "https://a:81，或https://b.org请发给me@b.org"),
        ("https://a:81 or me@b.org", "https://a:81 or me@b.org"),
        ("读https://a?sv=1&sig=x&se=2和https://b?id=7或https://u:p@c", "读https://a和https://b?id=7或https://c"),
        ("https://web.archive.org/web/1/https://me:pw@a/p?token=x", "https://web.archive.org/web/1/https://a/p"),
        ("https://a?password=x!", "https://a"),
        ("读 https://a/茶（一）?q=茶，水&token=x，谢谢", "读 https://a/茶（一）?q=茶，水，谢谢"),
        ("读wiki.example/p?token=x&id=7，or (wiki.example/?sig=y).", "读wiki.example/p?id=7，or (wiki.example/)."),
        ("https://a.org: write to me@b.org", "https://a.org: write to me@b.org"),
        ("[https://a.org](mailto:me@b.org)", "[https://a.org](mailto:me@b.org)"),
        ("见https://a.org，或写信给me@b.org", "见https://a.org，或写信给me@b.org"),
    ],
)
def test_addresses_in_free_text(text: str, shown: str) -> None:
    assert strip_credentials(text) == shown


@pytest.mark.parametrize(
    ("url", "originals"),
    [
        ("https://a/p?id=7", ["https://me:pw@a/p?token=x&id=7"]),
        ("https://b/get", ["https://b/get?token=1", "https://b/get?token=2"]),
        ("https://a/other", ["https://me:pw@a/other"]),
        ("https://a/open", []),
        ("http://a/other", []),
        ("https://a:8443/other", []),
        ("https://a.evil/other", []),
        ("https://b/other", []),
    ],
)
def test_credentials_go_back_only_to_their_own_server(url: str, originals: list[str]) -> None:
    given = Given(
        "读https://me:pw@a/p?token=x&id=7的内容", ["https://b/get?token=1", "https://b/get?token=2", "https://a/open"]
    )
    assert given.originals(url) == originals


def test_an_address_typed_without_its_scheme_keeps_its_token_for_the_request() -> None:
    given = Given("What does wiki.example/p?token=x&id=7 say?")
    assert given.has("https://wiki.example/p?id=7")
    assert given.originals("https://wiki.example/p?id=7") == ["https://wiki.example/p?token=x&id=7"]
    assert given.originals("wiki.example/p?id=7") == ["wiki.example/p?token=x&id=7"]
    assert given.originals("http://wiki.example/p?id=7") == []
    assert Given("https://a/view?site=b.example/p&token=x").originals("https://b.example/p") == []


def test_nested_data() -> None:
    url = "https://me:pw@a/p?token=x&id=7"
    data = {"sources": [url, 3], url: ({"note": f"see {url}."}, None)}
    shown = "https://a/p?id=7"
    assert strip_credentials(data) == {"sources": [shown, 3], shown: ({"note": f"see {shown}."}, None)}
    assert list(addresses_in(data)) == [url] * 3
    assert credentials_of(url) == ["x", "pw"]


@pytest.mark.parametrize("piece", ["a:", "?a=", "?token=x茶=https://a", "?u=https://a", "%3Fu%3D%252F", "a-"])
def test_a_hostile_page_is_gone_through(piece: str) -> None:
    text = f"https://a?u=%2F{piece * 5000} https://a{piece * 5000} https://me:pw@b"
    assert strip_credentials(text).endswith(" https://b")


@given(st.lists(st.sampled_from([*"?&;#=/@:.,)( 茶|a", "https://", "token=", "key=", "%2F"])).map("".join))
def test_any_text_can_be_stripped(text: str) -> None:
    assert len(strip_credentials(text)) <= 3 * len(text)
