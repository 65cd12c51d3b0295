"""The checks that need no model. They are pure functions, and take time in proportion to the text."""

from copydesk_worker.workflows.article.checks.claims import Assessment, assess
from copydesk_worker.workflows.article.checks.reading import Sources, read
from copydesk_worker.workflows.article.checks.sentences import Sentence, split, units
from copydesk_worker.workflows.article.checks.shape import length_fault, misses_length, text_faults
from copydesk_worker.workflows.article.checks.statements import is_step, states_a_fact
from copydesk_worker.workflows.article.checks.words import count_words

__all__ = [
    "Assessment",
    "Sentence",
    "Sources",
    "assess",
    "count_words",
    "is_step",
    "length_fault",
    "misses_length",
    "read",
    "split",
    "states_a_fact",
    "text_faults",
    "units",
]
