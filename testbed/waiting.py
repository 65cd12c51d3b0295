import time


def until(condition, timeout=120):
    """Return the condition's first true value. The deadline is only there to end a test that has failed."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < timeout, "the condition never came true"
        # Most conditions ask Postgres, and asking 50 times a second takes a good part of a core.
        time.sleep(min(0.02 + waited / 8, 0.3))
    return value
