"""Articles as data: their input, their result, their references, and how they are shown."""
