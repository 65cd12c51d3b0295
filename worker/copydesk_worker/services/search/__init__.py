"""Web search, and the reading of pages."""
