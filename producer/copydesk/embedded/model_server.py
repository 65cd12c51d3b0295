"""The embedded model: its GGUF file, and llama.cpp's OpenAI-compatible server, on the CPU."""

import hashlib
import http.client
import json
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from copydesk.embedded import programs
from copydesk.embedded.downloads import fetched
from copydesk.embedded.shared_server import HOST, Launch, Server
from copydesk_core.base.errors import BadInput

CONTEXT = 4096
# On two cores, two slots finish three requests about 5% sooner than one, for 160 MB more with SmolLM2-360M.
# On a CPU, two requests at once finish no sooner than in turn, and take twice the memory.
SLOTS = 1
# A small model is held back by memory bandwidth, so further threads only spin.
MOST_THREADS = 8

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
CONVERTED = "q8_0.gguf"
HINT = (
    "Set `local_model` to the path of a .gguf file, "
    "or to a SmolLM2 repository such as HuggingFaceTB/SmolLM2-360M-Instruct."
)


@dataclass(frozen=True)
class LocalModel:
    base_url: str
    api_key: str = field(repr=False)
    name: str
    context: int
    """Tokens in one request, prompt and reply together."""
    slots: int
    """Requests served at once. Further ones wait in the server."""


@contextmanager
def model(home: Path, name: str) -> Iterator[LocalModel]:
    """Serve a .gguf file, or a SmolLM2-style Hugging Face repository, during the block."""
    server = Llama(home, name)
    with server.shared() as port:
        # The server grants less context than we ask for to a model that was trained on less.
        properties = server.properties(port)
        if properties is None:
            raise server.failure("stopped answering")
        yield LocalModel(
            base_url=f"http://{HOST}:{port}/v1",
            api_key=server.password,
            name=name,
            context=properties["default_generation_settings"]["n_ctx"],
            slots=properties["total_slots"],
        )


class Llama(Server):
    title = "model server"
    way_out = "set OPENAI_BASE_URL, OPENAI_API_KEY and COPYDESK_MODEL"

    def __init__(self, home: Path, name: str) -> None:
        self.name = name
        self.weights = locate_weights(home.resolve(), name)
        # One server for each model, so that a command never gets the model that another one asked for.
        super().__init__(home, f"llama-{hashlib.sha256(bytes(self.weights)).hexdigest()[:8]}")

    def install(self) -> None:
        provide_weights(self.home, self.name)
        self.bin = programs.llama(self.home)

    def prepare(self, port: int) -> Launch:
        options = {
            "--model": self.weights,
            "--alias": self.name,
            "--host": HOST,
            "--port": port,
            "--api-key-file": self.password_file,
            # The slots divide the context between them.
            "--ctx-size": CONTEXT * SLOTS,
            "--parallel": SLOTS,
            "--threads": threads(),
            # By default it keeps up to 8 GB of past prompts in memory.
            "--cache-ram": 0,
            # conda-forge's x86 build has no AVX. There, these three double the speed of writing.
            "--flash-attn": "off",
            "--cache-type-k": "f32",
            "--cache-type-v": "f32",
        }
        words = [str(word) for option in options.items() for word in option]
        return Launch([self.bin / "llama-server", *words, "--no-ui", "--no-slots", "--offline"])

    def answers(self, port: int) -> bool:
        return self.properties(port) is not None

    def properties(self, port: int) -> Any:
        """The server's own account of its settings; None while it loads, or if it refuses our key."""
        # Not urllib, which would send the key to the user's HTTP proxy.
        with closing(http.client.HTTPConnection(HOST, port, timeout=30)) as connection:
            try:
                connection.request("GET", "/props", headers={"Authorization": f"Bearer {self.password}"})
                reply = connection.getresponse()
                return json.load(reply) if reply.status == http.client.OK else None
            except (OSError, ValueError, http.client.HTTPException):
                return None


def threads() -> int:
    """One for each core that we may use. Its threads wait for each other, so one too many is very slow."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else MOST_THREADS
    return min(allowed, psutil.cpu_count(logical=False) or os.cpu_count() or 1, MOST_THREADS)


def locate_weights(home: Path, name: str) -> Path:
    """Where the model's file is, or will be once fetched."""
    if _is_file(name):
        return Path(name).expanduser().resolve()
    if not REPOSITORY.fullmatch(name):
        raise BadInput(f"{name!r} does not name a model. {HINT}")
    return home / "models" / name.replace("/", "--") / CONVERTED


def provide_weights(home: Path, name: str) -> None:
    """Check the user's own file, or fetch the repository."""
    path = locate_weights(home, name)
    if not _is_file(name):
        fetched(path.parent, f"the model {name}", "copydesk.embedded.fetch_weights", name)
        return
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise BadInput(f"Cannot read the model {path}: {error.strerror}. {HINT}") from error
    if magic != b"GGUF":
        raise BadInput(f"{path} is not a GGUF file. {HINT}")


def _is_file(name: str) -> bool:
    return name.lower().endswith(".gguf")
