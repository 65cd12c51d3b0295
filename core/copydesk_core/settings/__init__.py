"""The settings: `loading.py` reads them, and each table has a file."""
