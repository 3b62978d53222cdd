"""Data typed as tuples or as code: (A, go, B, 0.5, 2), V = {"A": 1}, P = {"A": {"go": [(0.8, "B", 1)]}}."""

from collections import defaultdict
from collections.abc import Iterator

from examprep.reading.facts.candidates import vector
from examprep.reading.planning.headings import heading_role
from examprep.reading.planning.symbols import letter_of
from examprep.reading.planning.syntax import is_content
from examprep.reading.sentences.clauses import token_at
from examprep.reading.sentences.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.sentences.tokens import Token, take

Record = list[list[Token]]
HEADINGS = {"state": "state-noun", "action": "action-noun", "next": "arrives", "P": "chance", "R": "pay"}
HEADINGS |= {"V": "worth", "Q": "q-value", "π": "policy"}


def literal_sheets(passage: Passage) -> Iterator[Sheet]:
    """The same data as tables."""
    headers = [token for token in passage.tokens if _is_header(token)]
    listed: dict[tuple[str | None, int], list[Record]] = defaultdict(list)
    for line in passage.sentences:
        path: Record = []
        for at, token in enumerate(line.tokens):
            if token.kind != "group" or token.use or token in headers:
                continue
            is_leading = token_at(line.tokens, at + 1).is_mark("→:") and token_at(line.tokens, at + 2).kind == "group"
            if is_leading and _is_key(token):
                path = token.items
                take([token], "a state and an action")
                continue
            subject = token.subject
            keys = line.tokens[: at - 1 : 2] if at in (2, 4) and line.tokens[at - 1].is_mark("→:") else []
            if headers and keys and all(map(is_content, keys)) and line.tokens[1].kind == "mark":
                path, subject = [[key] for key in keys], None
            own = path or (subject.items if subject and subject.kind == "call" and not vector(token) else [])
            own = [item for item in own if not item[0].is_mark("·.")]
            records = [record for record in _records(token, own) if _is_data(record, token, headers)]
            for record in records:
                listed[letter_of(subject) if subject else None, len(record)].append(record)
            take(filter(None, [token, subject]) if records else [], "the model")
    for (letter, _), records in listed.items():
        header = next((each for each in headers if len(each.items) <= len(records[0])), None)
        take(filter(None, [header]), "the order of the entries")
        yield _sheet(_roles(records, letter, header), records)


def _sheet(roles: list[str], records: list[Record]) -> Sheet:
    top = [Sentence([Token("word", role, 0, 0, tags=frozenset({HEADINGS[role]}))]) for role in roles]
    return Sheet([top, *([Sentence(cell) for cell in record] for record in records)])


def _is_header(token: Token) -> bool:
    roles = [heading_role(Sentence(item)) for item in token.items] if token.kind == "group" else []
    return len(set(roles) - {None}) == len(roles) > 1 and bool({"P", "R", "Q"} & set(roles))


def _is_key(group: Token) -> bool:
    return len(group.items) == 2 and all(len(item) == 1 and item[0].kind == "word" for item in group.items)


def _records(token: Token, path: Record) -> Iterator[Record]:
    """Each innermost tuple or value, after the keys that lead to it."""
    if token.kind != "group":
        yield [*path, [token]]
    elif all(any(each.is_mark(":") for each in item) for item in token.items):
        for item in token.items:
            colon = next(at for at, each in enumerate(item) if each.is_mark(":"))
            keys = item[0].items if item[0].kind == "group" else [item[:colon]]
            yield from _records(item[-1], [*path, *keys]) if item[colon + 1 :] else ()
    elif all(len(item) == 1 and item[0].kind == "group" for item in token.items):
        for item in token.items:
            yield from _records(item[0], path)
    else:
        yield [*path, *token.items]


def _is_data(record: Record, group: Token, headers: list[Token]) -> bool:
    if not all(len(cell) == 1 for cell in record):
        return False
    words = [cell[0] for cell in record if not cell[0].is_value]
    has_names = bool(words) and all(word.kind == "word" for word in words)
    is_keyed = ":" in group.text and group.subject is not None and letter_of(group.subject) is not None
    has_numbers = any(cell[0].is_value for cell in record)
    is_announced = has_numbers and any(len(header.items) in (len(record), len(group.items)) for header in headers)
    is_move = has_numbers and len(record) > 3 and any(map(is_content, words))
    return is_announced or (has_names and (is_keyed or is_move))


def _roles(records: list[Record], letter: str | None, header: Token | None) -> list[str]:
    """From the header, or else names in their usual order and the number that the symbol stands for."""
    told = [heading_role(Sentence(item)) or "" for item in header.items] if header else []
    if told and set(told) <= set(HEADINGS) and len(records[0]) <= len(told) + 2:  # a state and an action may lead
        outer = ["state", "action"][: len(records[0]) - len(told)]
        landings = {record[told.index("next") - len(told)][0].name for record in records if "next" in told}
        is_unreached = landings.isdisjoint(record[0][0].name for record in records)
        if outer == ["state"] and is_unreached and not {"state", "action"} & set(told):
            outer = ["action"]  # nothing leads to them
        return [*outer, *told][: len(records[0])]
    columns = [[cell[0] for cell in column] for column in zip(*records, strict=True)]
    numeric = [at for at, column in enumerate(columns) if all(t.is_value and t.value is not None for t in column)]
    named = [at for at in range(len(columns)) if at not in numeric]
    is_move = letter not in ("V", "Q", "π") and len(named) == 2
    are_states = is_move and {t.name for t in columns[named[0]]} & {t.name for t in columns[named[1]]}
    roles = dict(zip(named, ("state", "next") if are_states else ("state", "action", "next"), strict=False))
    if letter in ("Q", "π") and len(named) == len(numeric) == 1:
        return ["action", letter]
    if letter and len(numeric) == 1:
        roles[numeric[0]] = letter
    if len(set(roles.values())) < len(columns) or not set(roles.values()) <= set(HEADINGS):
        raise Doubt("It is not clear what each entry of the tuples is. Name them, as in (s, a, s', p, r).")
    return [roles[at] for at in range(len(columns))]
