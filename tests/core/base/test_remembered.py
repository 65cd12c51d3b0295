import tracemalloc

from copydesk_core.base.remembered import remembered


def counting(megabytes):
    asked = []

    @remembered(megabytes=megabytes)
    def length(text):
        asked.append(text[:5])
        return len(text)

    return length, asked


def test_an_answer_is_worked_out_once():
    length, asked = counting(1)
    assert [length(each) for each in ("tea", "", "tea", "")] == [3, 0, 3, 0]
    assert asked == ["tea", ""]


def test_a_text_that_is_too_large_is_not_kept_and_displaces_nothing():
    length, asked = counting(0.01)
    assert [length(each) for each in ("tea", "x" * 20_000) * 2] == [3, 20_000] * 2
    assert asked == ["tea", "xxxxx", "xxxxx"]


def test_it_keeps_to_its_size_with_what_the_answers_hold():
    halves = remembered(megabytes=0.5)(lambda text: (text[::2], text[1::2]))
    tracemalloc.start()
    try:
        for number in range(3000):
            halves(f"茶{number}" * (number % 300))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.25 < peak / 2**20 < 0.6
