"""From the `local_model` setting to a GGUF file."""

import re
from pathlib import Path

from copydesk.embedded.downloads import fetched
from copydesk_core.base.errors import BadInput

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
CONVERTED = "q8_0.gguf"
HINT = (
    "Set `local_model` to the path of a .gguf file, "
    "or to a SmolLM2 repository such as HuggingFaceTB/SmolLM2-360M-Instruct."
)


def locate(home: Path, name: str) -> Path:
    """Where the model's file is, or will be once fetched."""
    if _is_file(name):
        return Path(name).expanduser().resolve()
    if not REPOSITORY.fullmatch(name):
        raise BadInput(f"{name!r} does not name a model. {HINT}")
    return home / "models" / name.replace("/", "--") / CONVERTED


def provide(home: Path, name: str) -> None:
    """Check the user's own file, or fetch the repository."""
    path = locate(home, name)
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
