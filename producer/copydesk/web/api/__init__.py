"""The HTTP API: a thin layer over the client. `app.py` puts it together, and `server.py` runs it."""
