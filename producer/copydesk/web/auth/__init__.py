"""Who is asking: API keys, and the console's sessions."""
