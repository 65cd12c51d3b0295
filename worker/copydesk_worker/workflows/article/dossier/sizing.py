"""How large a dossier may be."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.prices import Pricer
from copydesk_worker import Kit
from copydesk_worker.workflows.replies import reply_room

Limit = Literal["evidence_tokens", "context", "tpm", "budget"]

MOST_BY_DEFAULT = 40_000
# With less, the article would not be worth its price. It is better that the job waits for a larger budget.
LEAST_FOR_A_BUDGET = 3000
# A call that is larger than its tpm still goes, when it has the minute to itself.
LEAST_FOR_A_TPM = 1000
_TOKENS_A_WORD = 2.4
# A budget reserves a token for each byte of a request, and this much for a reply that has no `max_tokens`.
_BYTES_A_TOKEN = 3.7
_RESERVED_REPLY = 4096
# A limit counts the request as JSON, with its escapes.
_AS_JSON = 1.08


class Size(NamedTuple):
    tokens: int
    limited_by: Limit


async def size(kit: Kit, roles: Sequence[str], words: int, reserved: int) -> Size:
    """`roles` are those whose calls carry the dossier, in their order. `reserved` is for the rest of a prompt."""
    models = [kit.model_settings(role) for role in roles]
    allowances = [await kit.allowance(role) for role in roles]
    article = math.ceil(words * _TOKENS_A_WORD)
    wanted = kit.job.profile.evidence_tokens
    sizes = [Size(wanted or MOST_BY_DEFAULT, "evidence_tokens")]
    for model, allowance in zip(models, allowances, strict=True):
        room = model.context - reply_room(model) - reserved
        sizes.append(Size(max(room if wanted else min(room, model.context // 2), 0), "context"))
        if allowance.tpm:
            reply = model.max_tokens or min(article, reply_room(model))
            sizes.append(Size(max(int((allowance.tpm - reply) / _AS_JSON) - reserved, LEAST_FOR_A_TPM), "tpm"))
    left = allowances[0]
    for amount, price in ((left.tokens, _in_tokens), (left.cost, _in_money)):
        if amount is not None:
            prompt = _affordable(amount, price, models, article)
            sizes.append(Size(max(int(min(prompt, 2**31)) - reserved, LEAST_FOR_A_BUDGET), "budget"))
    return min(sizes, key=lambda each: each.tokens)


def _affordable(
    left: float, price: Callable[[ModelSettings], tuple[float, float]], models: Sequence[ModelSettings], article: int
) -> float:
    """The longest prompt with which the first role is asked once, and each other one twice for each part.

    No cache is counted on, since a provider promises none."""
    parts = math.ceil(article / min(min(reply_room(model), _cap(model)) for model in models))
    inputs = outputs = last_input = last_output = 0.0
    for place, model in enumerate(models):
        input, output = price(model)
        inputs += input * (2 * parts if place else 1)
        outputs += output * article * (2 if place else 0.5)
        last_input, last_output = max(last_input, input), max(last_output, output * _cap(model))
    # The last call must still find room for its reservation.
    inputs += last_input * (_BYTES_A_TOKEN - 1)
    return (left - outputs - last_output) / inputs if inputs else math.inf


def _cap(model: ModelSettings) -> int:
    return model.max_tokens or min(_RESERVED_REPLY, model.context // 4)


def _in_tokens(model: ModelSettings) -> tuple[float, float]:
    return 1, 1


def _in_money(model: ModelSettings) -> tuple[float, float]:
    """Of one token in, and one out. A model with no price fails its first call under such a budget."""
    pricer, sample = Pricer(model), 10_000
    return float(pricer.cost(sample, 0) or 0) / sample, float(pricer.cost(0, sample) or 0) / sample
