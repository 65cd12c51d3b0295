"""What langchain-openai would send, for a model that sends it another way."""

from typing import Any

from langchain_core.messages import BaseMessage
from langchain_openai import ChatOpenAI


def request_of(model: ChatOpenAI, messages: list[BaseMessage], **options: Any) -> dict[str, Any]:
    """In OpenAI's format, with one message for each of these."""
    return model._get_request_payload(messages, **options)
