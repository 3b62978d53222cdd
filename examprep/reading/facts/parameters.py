"""γ, α, ε and λ: where each is stated, and which statement holds for a part."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.reading.facts.candidates import Mention, mentions
from examprep.reading.sentences.paper import Doubt, Paper, Passage, Piece, Sentence
from examprep.reading.sentences.references import cited
from examprep.reading.sentences.spots import Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, descend, take
from examprep.reading.sentences.vocabulary import holds_listed

FIELDS = {"gamma": "gamma", "alpha": "alpha", "epsilon": "epsilon", "lambda": "lam"}
WORDS = {"gamma": "discount factor", "alpha": "step size", "epsilon": "exploration rate", "lambda": "trace decay"}
FACTORS = {"halved": sympy.S.Half, "doubled": sympy.Integer(2), "tripled": sympy.Integer(3)}
MAX_CASES = 8
SUBJECT_REACH = 4  # words from a subject to what is said of it


@dataclass(frozen=True)
class Statement:
    parameter: str
    value: sympy.Expr
    sentence: Sentence


class Parameters:
    """Takes the parameters' numbers out of a paper, leaving alone those that are taken already."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._stated = {passage: _statements(passage) for passage in paper.passages}
        for before, piece in pairwise(paper.pieces):
            self._stated[piece.own] += _by_pronoun(piece, self._stated[before.own])
        self._named = {each.parameter for stated in self._stated.values() for each in stated}
        self._symbolic = {piece for piece in paper.pieces if piece.own.has("in-symbols")}

    def values(self, parameter: str, piece: Piece) -> list[sympy.Expr]:
        """What holds for this part: none, one, or several cases ("for γ = 0.5 and for γ = 0.9")."""
        own = self._of(parameter, piece.own)
        if piece in self._symbolic and _asks_for_formula(parameter, piece):
            return [
                sympy.Symbol(parameter),
                *(each.value for each in own if each.sentence.is_request and each.value.is_number),
            ]
        if own:
            values = list(dict.fromkeys(each.value for each in own))
            numbers = [value for value in values if not value.is_Symbol] or values
            if len(numbers) > 1 and not all(_lists_cases(each.sentence) for each in own):
                raise Doubt(f"The {WORDS[parameter]} is given as both {numbers[0]} and {numbers[1]}.")
            return numbers
        if parameter not in self._named:
            return []
        values = (
            self._pointed_at(parameter, piece) or self._rivals(parameter, piece) or self._inherited(parameter, piece)
        )
        if len(values) > 1:
            raise Doubt(f"It is not clear whether the {WORDS[parameter]} is {values[0]} or {values[1]} in this part.")
        return [value * self._factor(parameter, piece) for value in values]

    def applied(self, part: Part, piece: Piece) -> Part:
        """The part with each parameter that it has not set itself. Several cases repeat its asks."""
        found = {field: self.values(name, piece) for name, field in FIELDS.items() if getattr(part, field) is None}
        cases = {field: values for field, values in found.items() if len(values) > 1}
        part = changed(part, **{field: values[0] for field, values in found.items() if len(values) == 1})
        if not cases:
            return part
        if len(cases) > 1 or len(next(iter(cases.values()))) > MAX_CASES:
            raise Doubt("Several parameters take several values here. Ask for one case at a time.")
        [(field, values)] = cases.items()
        asks: list[str | Ask] = [changed(ask, **{field: value}) for value, ask in product(values, part.asks)]
        return changed(part, ask=asks)

    def _of(self, parameter: str, passage: Passage) -> list[Statement]:
        return [each for each in self._stated[passage] if each.parameter == parameter]

    def _factor(self, parameter: str, piece: Piece) -> sympy.Expr:
        """That of a follow-up's "if the step size is halved", where only one value can be meant."""
        stated = {each.value for passage in self._paper.passages for each in self._of(parameter, passage)}
        for request in piece.requests if piece.earlier and len(stated) == 1 else []:
            verb = Spot(request.tokens, len(request.tokens) - 1)
            subject = first(word for word in reversed(verb.before(SUBJECT_REACH)) if not word.has("equals", "link"))
            if verb.token.text in FACTORS and subject.has(parameter):
                take([subject, verb.token], WORDS[parameter])
                return FACTORS[verb.token.text]
        return sympy.S.One

    def _pointed_at(self, parameter: str, piece: Piece) -> list[sympy.Expr]:
        """The values meant by "as in (b)", "this discount" and "the original step size"."""
        qualifiers = [
            name.previous for line in piece.own.sentences for name in spots(line.tokens) if name.token.has(parameter)
        ]
        sources = [other.own for other in cited(piece).values()]
        if not sources and holds_listed(qualifiers, "earliest"):
            sources = [passage for passage in self._paper.passages if self._of(parameter, passage)][:1]
        elif not sources and (holds_listed(qualifiers, "latest") or holds_listed(list(piece.own.tokens), "same-case")):
            sources = [other.own for other in piece.earlier[-1:]]
        stated = (
            each for source in sources for each in self._of(parameter, source) or self._of(parameter, self._paper.stem)
        )
        return list(dict.fromkeys(each.value for each in stated if not each.value.is_Symbol))

    def _rivals(self, parameter: str, piece: Piece) -> list[sympy.Expr]:
        """All the values so far, if they differ and the part speaks of one without saying which: "both discounts"."""
        stated = (each for passage in piece.passages_so_far for each in self._of(parameter, passage))
        values = list(dict.fromkeys(each.value for each in stated if each.value.is_number))
        words = [token for request in piece.requests for token in request.tokens]
        is_named = any(word.has(parameter) and not (word.use or word.text.endswith("ed")) for word in words)
        return values if len(values) > 1 and (is_named or holds_listed(words, "each-case")) else []

    def _inherited(self, parameter: str, piece: Piece) -> list[sympy.Expr]:
        """From a part that says "now", an enclosing passage, any earlier part, or a closing remark, in that order."""
        earlier = [
            [each for each in self._of(parameter, other.own) if not _is_for_one_part(each.sentence)]
            for other in reversed(piece.earlier)
        ]
        lasting = [stated for stated in earlier if any(each.sentence.has("from-now") for each in stated)]
        outer = [self._of(parameter, passage) for passage in reversed(piece.scope[:-1])]
        last = self._paper.pieces[-1].own
        closing = [each for each in self._of(parameter, last) if _follows_request(each.sentence)]
        known = [
            [each for each in stated if not each.value.is_Symbol]
            for stated in (*outer[:-1], *lasting, *outer[-1:], *earlier, closing)
        ]
        stated = next(filter(None, (*known, *outer)), [])
        return list(dict.fromkeys(each.value for each in stated))


def _lists_cases(sentence: Sentence) -> bool:
    """A request may set several values in turn, unless it calls them the same: "step size 0.1, i.e. α = 0.5"."""
    return sentence.is_request and not holds_listed(sentence.tokens, "restating")


def _by_pronoun(piece: Piece, before: list[Statement]) -> Iterator[Statement]:
    """The 0.9 of "And when it is 0.9?", after a request that set one parameter."""
    asked = [each.parameter for each in before if each.sentence.is_request]
    for request in piece.requests if len(asked) == 1 else []:
        last = Spot(request.tokens, len(request.tokens) - 1)
        is_condition = says(last.near(-3), "when", "if") and says(last.near(-2), "it") and last.previous.has("equals")
        if is_condition and last.token.kind == "number" and not last.token.use and 0 <= last.token.value <= 1:
            yield Statement(asked[0], last.token.take(WORDS[asked[0]]), request)


def _is_for_one_part(sentence: Sentence) -> bool:
    """Asking for "the undiscounted return" sets no discount for later parts, nor does "for this part only"."""
    is_variant = sentence.is_request and sentence.has("undiscounted") and not sentence.has("from-now")
    return is_variant or holds_listed(sentence.tokens, "one-part")


def _follows_request(sentence: Sentence) -> bool:
    return not sentence.is_request and sentence.previous is not None and sentence.previous.is_request


def _asks_for_formula(parameter: str, piece: Piece) -> bool:
    for sentence in piece.own.sentences:
        for cue in sentence.tagged("in-symbols"):
            at = sentence.tokens.index(cue)
            named = sentence.tokens[:at] if cue.has("left-open") else sentence.tokens[at : at + 12]
            if any(token.has(parameter) for token in named):
                return True
    return False


def _statements(passage: Passage) -> list[Statement]:
    found: list[Statement] = []
    for sentence in passage.lines:
        found += [*_ranges(sentence), *_undiscounted(sentence)]
        for mention in mentions(sentence) if _names_parameter(sentence) else ():
            found += _stated(mention)
    for sheet in passage.sheets:
        for side in (sheet, sheet.transposed):
            for name, value in (row for row in side.rows if len(row) == 2):
                found += [
                    each for m in mentions(value) for each in _stated(m, name.tokens if name.has(*FIELDS) else [])
                ]
    return found


def _names_parameter(sentence: Sentence) -> bool:
    return has(descend(sentence.tokens), *FIELDS) or any(token.subject for token in sentence.tokens)


def _undiscounted(sentence: Sentence) -> Iterator[Statement]:
    """Said of all rewards, it makes γ = 1. Said of the first, it is true of every return."""
    for word in (Spot(sentence.tokens, at) for at, token in enumerate(sentence.tokens) if token.has("undiscounted")):
        word.token.take("no discounting")
        is_attribute = says(word.previous, "the", "an", "its")  # "today she wants the undiscounted return"
        subject = [] if sentence.is_request or is_attribute else word.lead[-SUBJECT_REACH:]
        if firsts := [token for token in subject if _is_first(token)]:
            take(firsts, "the first reward counts in full")
        else:
            yield Statement("gamma", sympy.S.One, sentence)


def _is_first(token: Token) -> bool:
    is_numbered = token.kind == "label" and token.value == 1 and not token.has("episode", "reference")
    return is_numbered or holds_listed([token], "immediate")


def _stated(mention: Mention, header: list[Token] | None = None) -> list[Statement]:
    subjects = [each for each in mention.subjects if not says(each, "use", "take", "with")]  # its letter was lost
    subjects = subjects or _named_after(mention) if header is None else header
    names = [name for name in FIELDS if any(subject.has(name) for subject in subjects)]
    if not names:
        return []
    tokens = mention.values if mention.sentence.is_request else mention.values[:1]
    if tokens[1:] and tokens[-1].has("spelt") and any(word.kind == "word" for word in mention.tail[:1]):
        tokens = tokens[:-1] if tokens[-1].value.is_Integer else tokens  # "for γ = 0.8 and three outcomes"
    values = [_schedule(token) for token in tokens]
    if any(value is None for value in values) or _is_relative(mention) or any(map(_is_power, subjects)):
        return []
    if says(mention.tail[:3], "first", "at first") and holds_listed(mention.sentence.tokens, "thereafter"):
        return []  # "0.5 for the first reward and 0.1 from then on"
    if "gamma" in names and tokens[0].has("percent") and tokens[0].value < sympy.S.Half:
        return []  # "discounted by 10%" may mean γ = 0.9
    take([*tokens, *subjects], " and ".join(WORDS[name] for name in names))
    return [Statement(name, value, mention.sentence) for name in names for value in values]


def _is_relative(mention: Mention) -> bool:
    """As in "ε is raised by 0.1", "α is half of γ" and "γ is one of the unknowns"."""
    if says(mention.before[-1:], "by"):
        return holds_listed(mention.lead[-4:], "changing")
    is_of_other = has(mention.after[1:3], *FIELDS) or says(mention.values[0], "one")
    return says(mention.after[:1], "of", "times") and is_of_other


def _is_power(name: Token) -> bool:
    return name.sup.isalnum()


def _named_after(mention: Mention) -> list[Token]:
    """The name in "a 0.9 discount" or "0.5 as the step size", unless a value of its own follows it."""
    words = [token for token in mention.tail[:4] if token.text not in ("as", "for", "is", "the")][:1]
    if not any(word.has(*FIELDS) for word in words):
        return []
    stated = {subject for token in mention.sentence.tokens for subject in token.subjects}
    return [word for word in words if word not in stated and not word.text.endswith("ed") and len(mention.values) == 1]


def _schedule(token: Token) -> sympy.Expr | None:
    """A number, or a formula in which any count such as N(s) is the `n` of a problem file."""
    if token.kind == "number":
        return token.value
    terms = token.items[0] if token.items else []
    try:
        value = parse_expression(" ".join(map(_with_plain_count, terms)))
    except InputError:
        return None
    return value if all(len(symbol.name) == 1 for symbol in value.free_symbols) else None


def _with_plain_count(term: Token) -> str:
    if term.base not in ("N", "n"):
        return term.text
    return f"n^({term.sup})" if term.sup else "n"


def _ranges(sentence: Sentence) -> list[Statement]:
    """In "0 < γ ≤ 1" and "p ∈ [0, 1]" the bounds are not data, and a parameter stays a symbol."""
    found, tokens = [], sentence.tokens
    for at, sign in enumerate(tokens[1:-1], 1):
        is_positive = sign.text == ">" and tokens[at + 1].text == "0" and tokens[at - 1].text in ("p", "γ", "α", "ε")
        if sign.text in ("<", "≤", "∈") or is_positive or (sign.text == "in" and tokens[at + 1].kind == "group"):
            sides = [tokens[at - 1], tokens[at + 1]]
            bounds = [side for side in sides if side.text in ("0", "1") or side.names == ["0", "1"]]
            bounds += [token for token in tokens[at + 2 : at + 3] if token.text == "0,1" and sides[1].is_mark("]")]
            take(bounds, "a range")
            names = [name for name in FIELDS if bounds and any(side.has(name) for side in sides)]
            found += [Statement(name, sympy.Symbol(name), sentence) for name in names]
    return found
