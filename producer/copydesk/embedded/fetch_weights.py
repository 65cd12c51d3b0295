"""Download a model from Hugging Face and convert it. Runs as the child of `downloads.fetched`."""

import logging
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import (
    GatedRepoError,
    HFValidationError,
    LocalEntryNotFoundError,
    RemoteEntryNotFoundError,
    RepositoryNotFoundError,
)

from copydesk.embedded import convert
from copydesk.embedded.downloads import child_main
from copydesk.embedded.model_server import CONVERTED, HINT
from copydesk.terminal import say
from copydesk_core.base.errors import BadInput, Unavailable


def fetch(folder: Path, scratch: Path, repository: str) -> None:
    # Its warnings about retries and tokens would bury our one message.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    source = scratch / "source"
    try:
        # The small files first: a model that cannot be used is refused before its gigabytes arrive.
        download(repository, "config.json", source)
        shape = convert.read_shape(source)
        download(repository, "tokenizer.json", source)
        download(repository, "tokenizer_config.json", source)
        tokenizer = convert.read_tokenizer(source, shape)
        weights = download(repository, "model.safetensors", source)
        say("Converting the model for llama.cpp.")
        convert.write_gguf(folder / CONVERTED, repository, shape, tokenizer, weights)
    except convert.Unsupported as error:
        raise BadInput(f"The model {repository} cannot be used: {error}. {HINT}") from error


def download(repository: str, file: str, folder: Path) -> Path:
    try:
        return Path(hf_hub_download(repository, file, local_dir=folder, cache_dir=folder / "cache"))
    except GatedRepoError as error:
        raise BadInput(
            f"The model {repository} is gated. Accept its terms on Hugging Face and set HF_TOKEN."
        ) from error
    except (RepositoryNotFoundError, HFValidationError) as error:
        raise BadInput(f"Hugging Face has no public repository {repository}. {HINT}") from error
    except RemoteEntryNotFoundError as error:
        raise convert.Unsupported(f"it has no {file}") from error
    except LocalEntryNotFoundError as error:
        cause = " ".join(str(error.__cause__ or error).split()).rstrip(".")
        raise Unavailable(
            f"Hugging Face did not serve it: {cause}. Check the network, or set HF_ENDPOINT to a mirror."
        ) from error


if __name__ == "__main__":
    child_main(fetch)
