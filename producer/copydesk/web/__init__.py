"""The HTTP API and the console, which one server serves."""
