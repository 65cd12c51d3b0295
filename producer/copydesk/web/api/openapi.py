"""The OpenAPI document, with what FastAPI cannot see: the gate, the errors, and bodies that routes read themselves."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import models_json_schema

from copydesk.schemas.problems import MEDIA_TYPE, Problem
from copydesk_core.content.inputs import ArticleInput
from copydesk_core.jobs.spec import JobSpec

_REFERENCE = "#/components/schemas/{model}"
_mentioned: set[type[BaseModel]] = set()


class NewJob(JobSpec):
    """The workflow's input goes in `input`, or beside the other fields. An article needs a `topic`."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"examples": [{"topic": "How matcha is made"}]})


def reference(model: type[BaseModel]) -> dict[str, Any]:
    _mentioned.add(model)
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def body(json: type[BaseModel] | None, *, form: type[BaseModel] | None = None, required: bool = True) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    kinds = {"application/json": json, "multipart/form-data": form}
    content = {kind: {"schema": reference(model)} for kind, model in kinds.items() if model}
    return {"requestBody": {"required": required, "content": content}}


def describe(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(title=app.title, version=app.version, routes=app.routes)
    problem = {MEDIA_TYPE: {"schema": reference(Problem)}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            errors = {"503": "Postgres is away."} if path != "/healthz" else {}
            if path.startswith("/v1"):
                operation["security"] = [{"key": []}]
                errors |= {"401": "The key is missing, unknown or revoked.", "404": "An id is unknown."}
                errors |= {"422": "The request is wrong, and nothing was changed."}
            if "409" in operation["responses"]:
                errors |= {"409": "The job waits for no such reply or decision."}
            if "requestBody" in operation:
                errors |= {"400": "The form is malformed.", "413": "The body is too large."}
            operation["responses"] |= {code: {"description": why, "content": problem} for code, why in errors.items()}

    models = sorted(_mentioned, key=lambda model: model.__name__)
    schemas = models_json_schema([(model, "validation") for model in models], ref_template=_REFERENCE)[1]["$defs"]
    schemas["NewJob"]["properties"] |= ArticleInput.model_json_schema()["properties"]
    schemas |= document["components"]["schemas"]
    document["components"] = {
        "schemas": {name: each for name, each in sorted(schemas.items()) if not name.endswith("ValidationError")},
        "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
    }
    return document
