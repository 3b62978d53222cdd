"""The browser's way in. Each view reads a form, makes a call to the API, and fills a template."""
