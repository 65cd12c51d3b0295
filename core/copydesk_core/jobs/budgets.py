"""A limit on what a job or a batch may spend."""

import re
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from copydesk_core.base.errors import BadInput
from copydesk_core.base.validation import Closed, validate

BudgetLike = Mapping[str, Any] | str


class Budget(Closed):
    tokens: int | None = Field(default=None, gt=0, lt=2**63)
    """In and out together."""
    cost: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """In the currency of the models' prices."""
    calls: int | None = Field(default=None, gt=0, lt=2**31)
    """In place of the profile's `max_calls`. For a batch, it holds for each job."""

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if not (self.tokens or self.cost or self.calls):
            raise ValueError("needs `tokens`, `cost` or `calls`")
        return self


def from_text(value: Any) -> Any:
    """A flag or a spreadsheet's cell says `tokens=500000`, `cost=5`, `calls=300`, or several."""
    if not isinstance(value, str):
        return value
    pair = r"(\w+)\s*[=:]\s*([\d._]+)"
    if not re.fullmatch(rf"\s*{pair}(?:[\s,;]+{pair}){{0,2}}\s*", value):
        raise ValueError("write it as tokens=500000, cost=5, calls=300, or several")
    return dict(re.findall(pair, value.lower()))


def parse_budget(value: BudgetLike) -> Budget:
    try:
        return validate(Budget, from_text(value))
    except (BadInput, ValueError) as error:
        raise BadInput(f"budget: {error}") from None
