"""A workflow's prompt templates, any of which the job's profile may replace."""

from functools import lru_cache
from typing import Any

from jinja2 import PackageLoader, StrictUndefined, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from copydesk_core.base.errors import Code, JobFailure
from copydesk_worker.context import job_context


class Prompts:
    """The Jinja templates `prompts/NAME.jinja` of a package, or of the folder that a module is in."""

    def __init__(self, package: str) -> None:
        # A replacement comes out of the ledger, and must not reach the worker's keys.
        self.environment = ImmutableSandboxedEnvironment(
            loader=PackageLoader(package, "prompts"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self._compile = lru_cache(maxsize=64)(self.environment.from_string)

    def render(self, name: str, /, **values: Any) -> str:
        replacement = job_context().job.profile.prompts.get(name)
        if replacement is None:
            return self.environment.get_template(f"{name}.jinja").render(values)
        try:
            return self._compile(replacement).render(values)
        except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
            advice = f"It can use: {', '.join(values)}. Correct it, then `retry --refresh-profile`."
            raise JobFailure(Code.BAD_PROMPT, f"The profile's prompt {name!r} fails: {error}. {advice}") from None
