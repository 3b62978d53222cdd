"""From a question's text to tagged tokens, sentences and tables. `paper.paper` is the way in."""
