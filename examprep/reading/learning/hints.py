"""Parameters under names that mean them only here: "step 0.25", and the a, g or y typed for α and γ."""

from examprep.reading.paper import Paper
from examprep.reading.tokens import Token

LETTERS = {"a": "alpha", "g": "gamma", "y": "gamma", "l": "lambda"}


def link_parameters(paper: Paper) -> None:
    lines = [line for passage in paper.passages for line in passage.lines]
    named = {name for line in lines for token in line.tokens for subject in token.subjects for name in ("alpha", "gamma", "lambda") if subject.has(name)}
    for tokens in (line.tokens for line in lines):
        for at, value in enumerate(tokens):
            word = value.subject or next((t for t in reversed(tokens[max(at - 2, 0) : at]) if not t.has("equals")), None)
            if value.kind == "number" and value.use is None and word and word.kind == "word" and 0 < value.value <= 1:
                name = _meaning(word, value)
                if name and name not in named:
                    word.tags, value.subject = word.tags | {name}, word


def _meaning(word: Token, value: Token) -> str | None:
    if value.value < 1 and word.text.casefold() in ("step", "steps", "rate"):
        return "alpha"
    return LETTERS.get(word.text) if value.subject and (value.value < 1 or word.text in "gy") else None
