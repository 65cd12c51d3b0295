"""The memory of `up` and its embedded servers, after 100 articles from the library and the web."""

import argparse
import sys
import time

import httpx

from testbed.servers import REPOSITORY
from testbed.team import team
from testbed.whole_server import mapped_files, own_memory, whole_server

LIMIT_MB = 500
SOURCES = REPOSITORY / "examples/demo/sources"


def measure(articles: int, rest: float) -> bool:
    with whole_server('[profiles.default]\nsearch = ["library", "serper"]\n') as server:
        fleet, api = server.fleet, server.api
        fleet.model.answer = team()
        for file in SOURCES.iterdir():
            text = "".join(f"<p>{each}</p>" for each in file.read_text().split("\n\n")[1:])
            page = f"<title>{file.stem}</title><article>{text}</article>"
            server.web.add_page(f"/{file.stem}", page, title=file.stem, snippet=f"About {file.stem}")
        assert fleet.run("library", "add", SOURCES).returncode == 0
        jobs = [{"topic": "How matcha is made", "custom_id": str(n)} for n in range(articles)]
        id = api.post("/v1/batches", json=jobs).raise_for_status().json()["id"]
        counts = api.get(f"/v1/batches/{id}?wait=300").json()["counts"]
        assert (counts["done"], bool(server.web.fetches("/matcha"))) == (articles, True), counts
        for page in ("/", f"/batches/{id}", f"/v1/batches/{id}/results"):
            api.get(page).raise_for_status()
        httpx.get(server.flower, trust_env=False).raise_for_status()
        for pause in (0, rest):
            time.sleep(pause)
            parts = own_memory(server.up) | {"programs and libraries": mapped_files(server.up)}
            total = sum(parts.values()) >> 20
            print(f"{pause:g} s after {articles} articles: {total} MB of PSS")
            for part, size in parts.items():
                print(f"  {size >> 20:4} MB  {part}")
        print(f"The limit is {LIMIT_MB} MB.")
        return total <= LIMIT_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100)
    parser.add_argument("--rest", type=float, default=15, help="Seconds until the second look.")
    sys.exit(not measure(**vars(parser.parse_args())))
