from langchain_openai import ChatOpenAI
from openai import DefaultAioHttpClient
from three_calls import three_calls

http = DefaultAioHttpClient()
whole = three_calls(ChatOpenAI(model="test-model", http_async_client=http, disable_streaming=True)).compile()
streamed = three_calls(ChatOpenAI(model="test-model", http_async_client=http, streaming=True)).compile()
