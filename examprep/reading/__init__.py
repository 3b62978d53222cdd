"""From a document to questions. `reader.read` is the way in."""
