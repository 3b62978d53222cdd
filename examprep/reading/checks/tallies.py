"""A count that only says how many there are of something that was read: "five tuples", "any of the four"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sized
from itertools import takewhile

from examprep.problem.question import Part
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.spots import Spot, first, is_plural, is_whole, says, spots
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

NOUN_REACH = 3  # words from a count to its noun
UNITS = (
    "choices",
    "states",
    "outcomes",
    "steps",
    "episodes",
    "pairs",
    "rivals",
)  # each is one of the `[lists]` of nouns


def agreeing_counts(piece: Piece, parts: list[Part]) -> Iterator[Token]:
    """The unread counts that the question's problems bear out."""
    lines = (line for passage in piece.scope for line in passage.sentences)
    counts = [(spot, line) for line in lines for spot in spots(line.tokens) if _is_count(spot.token)]
    sizes = defaultdict(set, rivals={len(parts)})
    for unit, size in (each for part in parts if counts for each in _sizes(part)):
        sizes[unit].add(size)
    for count, line in counts:
        if _counts_answers(count, line) or any(count.token.value in sizes[unit] for unit in _units(count, line)):
            yield count.token
            if says(count.previous, "first") and not (
                line.is_request or says(count.before(3), "after", "only", "just", "for")
            ):
                yield count.previous


def _is_count(token: Token) -> bool:
    return is_whole(token) and token.value > 1 and not (token.use or token.subject or token.has("times"))


def _counts_answers(count: Spot, line: Sentence) -> bool:
    """As in "Write down the three new values"."""
    is_definite = line.is_request and says(count.previous, "the", "all") and count.token.has("spelt")
    is_given = says(count.near(-2), "after", "from", "given")
    return is_definite and not is_given and is_listed(_noun(count).text.rpartition(" ")[2], "answers")


def _noun(count: Spot) -> Token:
    words = list(takewhile(_is_of_noun_phrase, count.after(NOUN_REACH)))
    return first(words[:1] if count.following.hyphenated else filter(is_plural, words))


def _is_of_noun_phrase(word: Token) -> bool:
    return word.kind in ("word", "group") and not word.has("boundary", "owner", "equals", "determiner")


def _units(count: Spot, line: Sentence) -> list[str]:
    """What it may count, unless it may as well say how often or how long something is done."""
    noun, is_definite = _noun(count), says(count.previous, "the", "all", "these", "those", "same", "the same")
    is_span = is_listed(count.previous.text, "before-span") and not holds_listed(count.before(3), "stopping")
    if says(noun, "times") or is_span or count.following.has("recurs"):
        return []
    if holds_listed(count.before(2), "before-length"):
        return ["steps"]
    named = [unit for unit in UNITS if any(is_listed(word, unit) for word in noun.text.split())]
    if line.has("recurs") and not is_definite:
        return [unit for unit in named if unit not in ("steps", "episodes")]
    is_tally = count.token.has("spelt") and (is_definite or is_plural(noun))
    return named or (list(UNITS[:-2]) if is_tally else [])


def _sizes(part: Part) -> Iterator[tuple[str, int]]:
    arms, plans, table = part.bandit or {}, part.plans or {}, part.Q or {}
    model, episodes = part.model or [], part.episodes or []
    steps = [step for episode in episodes for step in episode if step.reward is not None]
    moves = Counter((row.state, row.action) for row in model)
    states = {*(part.V or ()), *(part.states or ()), *table}
    states |= {name for row in model for name in (row.state, row.next) if name}
    states |= {name for step in steps for name in (step.state, step.next) if name}
    listed: dict[str, list[Sized | None]] = {
        "choices": [arms, plans, part.actions, *table.values()],
        "states": [states, states - set(part.terminal or ())],
        "outcomes": [model, *(arm.pays for arm in arms.values())],
        "steps": [steps, part.history, part.rewards, part.forever, part.n_step_returns],
        "episodes": [episodes, part.returns],
        "pairs": [{(step.state, step.action) for step in steps}, moves],
    }
    listed["steps"] += [arm.rewards for arm in arms.values()] + [plan.rewards for plan in plans.values()]
    yield from ((unit, len(each)) for unit, lists in listed.items() for each in lists if each)
    yield from (("outcomes", size) for size in moves.values())
    yield from (("choices", size) for size in Counter(state for state, _ in moves).values())
