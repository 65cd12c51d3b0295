from copydesk import Client
from testbed.documents import folder


def test_a_documents_date_publisher_and_address_reach_the_server(api):
    text = "---\ndate: 2024-03-05\npublisher: Tea Co\nurl: https://tea.example/m\n---\n# Use\nWhisk the matcha."
    with Client(url=api.url, api_key=api.key) as desk:
        desk.library.add(folder(a_md=text), collection="dated")
        (hit,) = desk.library.search("matcha", collection="dated")
        desk.library.remove(collection="dated", all=True)
    assert (hit.date, hit.publisher, hit.address) == ("2024-03-05", "Tea Co", "https://tea.example/m")

    undated = {"origin": "laptop:/a.md", "source": "a.md", "title": "A", "passages": [["", "Tea."]], "date": "soon"}
    refused = api.post("/v1/library/documents", json={"documents": [undated]})
    assert refused.is_client_error
    assert "such as 2024-03-05" in refused.text
