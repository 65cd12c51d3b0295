"""Uses of private parts of LangGraph, LangChain and Celery."""
