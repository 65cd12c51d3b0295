import pytest

from copydesk_worker.runtime.crash_isolation import may_join


@pytest.mark.parametrize(
    ("crashes", "running", "allowed"),
    [
        (1, [1] * 500, True),
        (2, [0] * 500 + [2] * 7, True),
        (2, [1] * 8, False),
        (1, [2] * 8, False),
        (3, [0] * 500, True),
        (3, [1], False),
        (1, [4], False),
    ],
)
def test_the_more_crashes_the_fewer_other_suspects(crashes, running, allowed):
    assert may_join(crashes, running) is allowed
