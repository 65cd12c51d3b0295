import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bench.gateway import Gateway, report
from testbed.waiting import until


@pytest.fixture
def ask(tmp_path):
    with Gateway(tmp_path) as gateway, ThreadPoolExecutor() as threads:
        threading.Thread(target=gateway.serve_forever, args=[0.05], daemon=True).start()

        def post(prompt, **fields):
            body = {"model": "../uv", "messages": [{"role": "user", "content": prompt}], **fields}
            return threads.submit(httpx.post, f"{gateway.url}/chat/completions", json=body, timeout=60, trust_env=False)

        yield post
        gateway.shutdown()


def answer(folder, words, text):
    (request,) = until(lambda: [each for each in folder.glob("*/*.request.md") if words in each.read_text()])
    (folder / "new").write_text(text)
    (folder / "new").rename(str(request).replace(".request.", ".answer."))


def test_a_request_waits_for_its_answer_and_a_repeated_prefix_is_priced_as_cached(ask, tmp_path):
    first = ask("tea " * 1000 + "Write.")
    answer(tmp_path, "Write.", "抹茶")
    assert first.result().json()["choices"][0]["message"]["content"] == "抹茶"
    second = ask("tea " * 1000 + "Use a tool.", stream=True)
    answer(tmp_path, "Use a tool.", '{"tool_calls": [{"name": "weigh", "arguments": {"grams": 2}}]}')
    chunk = json.loads(second.result().text.split("\n")[0].removeprefix("data: "))
    assert chunk["choices"][0]["delta"]["tool_calls"][0]["function"] == {"name": "weigh", "arguments": '{"grams": 2}'}
    assert chunk["usage"]["prompt_cache_hit_tokens"] == 1152
    figures = report(tmp_path)["---uv"]
    assert (figures["calls"], figures["share_repeated"], figures["usd"]) == (2, 0.477, 0.0004)
