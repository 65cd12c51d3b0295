import gc
import tracemalloc

import chardet
import pytest

from copydesk_core.base import memory
from copydesk_core.base.text import decode, read_text


def test_the_tables_that_reading_a_file_loads_can_be_forgotten():
    memory.forget_encodings()
    tracemalloc.start()
    try:
        assert decode("茶".encode(), "a file") == "茶"
        loaded = tracemalloc.get_traced_memory()[0]
        memory.forget_encodings()
        assert loaded - tracemalloc.get_traced_memory()[0] > 20 * 2**20
    finally:
        tracemalloc.stop()


def test_a_small_file_needs_them_again_only_once_it_has_changed(tmp_path, monkeypatch):
    (file := tmp_path / "copydesk.toml").write_bytes("# 茶".encode())
    read_text(file, max_mb=1)
    with monkeypatch.context() as patch:
        patch.delattr(chardet, "detect")
        assert read_text(file, max_mb=1) == "# 茶"
    file.write_bytes("# 茶".encode("utf-16") + b"!\0")
    assert read_text(file, max_mb=1) == "# 茶!"


@pytest.mark.parametrize(("size", "objects", "trims"), [(110, 900, 1), (200, 1000, 2), (100, 500, 2)])
def test_a_quiet_process_is_trimmed_again_once_it_has_grown_or_let_go_of_much(monkeypatch, size, objects, trims):
    collections, now = [], {"size": 100, "objects": 1000}
    monkeypatch.setattr(gc, "collect", lambda: collections.append(1))
    monkeypatch.setattr(memory.time, "process_time", lambda: 0.01)
    monkeypatch.setattr(memory, "_resident", lambda: now["size"])
    monkeypatch.setattr(memory.sys, "getallocatedblocks", lambda: now["objects"])
    (trimmer := memory.Trimmer()).once()
    now.update(size=size, objects=objects)
    trimmer.once()
    assert len(collections) == trims
