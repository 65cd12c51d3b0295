from pathlib import Path

import pytest

from copydesk import BadInput, read_batch_file


@pytest.fixture
def read():
    def read(name, content, **options):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_batch_file(name, **{"timezone": "Asia/Shanghai"} | options)

    return read


@pytest.fixture
def refusal(read):
    def refusal(name, content, **options):
        with pytest.raises(BadInput) as raised:
            read(name, content, **options)
        return str(raised.value)

    return refusal
