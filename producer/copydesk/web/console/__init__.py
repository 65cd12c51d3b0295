"""The web console: pages for editors and operators, served beside the API."""
