"""Plug-ins whose results are, or only look like, articles."""

from langchain_core.runnables import RunnableLambda

from copydesk_worker import workflow

workflow("declared", result="article")(lambda kit: RunnableLambda(lambda input: input["result"]))
workflow("undeclared")(lambda kit: RunnableLambda(lambda input: input["result"]))
workflow("holds")(lambda kit: RunnableLambda(lambda input: kit.hold(input["reason"], {"markdown": "Well?"})))
