"""Chat models: the way from a workflow to OpenAI-compatible endpoints."""
