"""The values of a sentence, alone or in lists, each with the words around it."""

from collections.abc import Callable
from dataclasses import dataclass

from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.tokens import Token

NameOf = Callable[[Token], str | None]  # the arm, state or action that a token names, if any


@dataclass(eq=False)
class Mention:
    """One value or a list of them: "0.9", "20, 6 and 14", "(0.6, 0.2, 0.5)"."""

    values: list[Token]
    sentence: Sentence
    before: list[Token]  # back to the previous mention
    after: list[Token]  # up to the next
    subjects: list[Token]

    @property
    def lead(self) -> list[Token]:
        """The words before it in its own clause."""
        return self.before[max((at + 1 for at, token in enumerate(self.before) if _ends_clause(token)), default=0) :]

    @property
    def tail(self) -> list[Token]:
        """The words after it in its own clause."""
        ends = (at for at, token in enumerate(self.after) if _ends_clause(token) or token.is_mark(":"))
        return self.after[: next(ends, len(self.after))]


def _ends_clause(token: Token) -> bool:
    return token.is_mark(",;") or token.has("boundary")


def _is_joiner(token: Token) -> bool:
    return token.is_mark(",;") or token.has("and")


def _runs(tokens: list[Token], belongs: Callable[[Token], object]) -> list[list[int]]:
    """The places of tokens that stand together in lists, with nothing but commas and "and" between them."""
    runs: list[list[int]] = []
    for at, token in enumerate(tokens):
        if belongs(token):
            between = tokens[runs[-1][-1] + 1 : at] if runs and at - runs[-1][-1] < 5 else None
            if between is not None and all(_is_joiner(each) or each.has("numbered") for each in between):
                runs[-1].append(at)
            else:
                runs.append([at])
    return runs


def name_runs(tokens: list[Token], name_of: NameOf) -> list[list[Token]]:
    """Names as they are listed together: "buy, hold and sell", "(L, R)"."""
    groups = [[item[-1] for item in token.items] for token in tokens if token.kind == "group"]
    listed = [[tokens[at] for at in run] for run in _runs(tokens, name_of)]
    return sorted(listed + [run for run in groups if run and all(map(name_of, run))], key=lambda run: run[0].start)


def vector(token: Token) -> list[Token]:
    """The values in a group that holds nothing else."""
    if token.kind != "group":
        return []
    values = [each for item in token.items for each in item]
    return values if all(each.is_value for each in values) else []


def mentions(sentence: Sentence) -> list[Mention]:
    """The values of a sentence that nothing has taken yet."""
    tokens = sentence.tokens
    spans: list[list[int]] = []
    for at, token in enumerate(tokens):
        if token.is_value and spans and _extends(tokens, spans[-1], at):
            spans[-1].append(at)
        elif token.is_value or vector(token):
            spans.append([at])
    found = []
    for number, span in enumerate(spans):
        before = tokens[spans[number - 1][-1] + 1 if number else 0 : span[0]]
        after = tokens[span[-1] + 1 : spans[number + 1][0] if number + 1 < len(spans) else len(tokens)]
        first = tokens[span[0]]
        values = vector(first) or [tokens[at] for at in span]
        if values[0].subject and first.kind == "group":  # unpacked, as in (α, γ) = (0.1, 0.9)
            found += [Mention([value], sentence, before, after, value.subjects) for value in values]
        elif first.use is None:
            found.append(Mention(values, sentence, before, after, first.subjects))
    return [mention for mention in found if mention.values[0].use is None]


def _extends(tokens: list[Token], span: list[int], at: int) -> bool:
    """Whether a value goes on with the list, unlike the 5 of "ε = 0.2, 5 actions"."""
    first, value = tokens[span[0]], tokens[at]
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    listed = first.is_value and at - span[-1] <= 3 and all(map(_is_joiner, tokens[span[-1] + 1 : at]))
    if (
        not listed
        or value.subject
        or value.use != first.use
        or value.has("drawn") != first.has("drawn")
        or _is_key(value, following)
    ):
        return False
    if at == span[-1] + 1 and (value.has("spelt") or tokens[at - 1].has("spelt")):
        return False  # "seven ones"
    is_counting = (
        following is not None and following.has("unit") and bool(value.value is not None and value.value.is_Integer)
    )
    is_heading = any(each.is_mark(":") for each in tokens[at + 3 : at + 4])  # "0, 1 Arm B: ..."
    if not is_counting or is_heading:
        return True
    all_counts = all(tokens[place].value is not None and tokens[place].value.is_Integer for place in span)
    return all_counts and not (first.subject and len(span) == 1)


def _is_key(value: Token, following: Token | None) -> bool:
    """The 2 of "2: 0.4", unlike the last of "0.7 and 0.4: each ..."."""
    return following is not None and (following.is_mark("=→") or (following.is_mark(":") and "." not in value.text))


def cell_value(cell: Sentence) -> Token | None:
    """The one value that a cell holds."""
    values = [token for token in cell.tokens if token.is_value]
    return values[0] if len(values) == 1 else None
