"""All that one passage says: first its symbols and tables, then what its sentences tell of the numbers that are left."""

from examprep.reading.amounts import Amount, amounts, running
from examprep.reading.chances import CHANCES
from examprep.reading.paper import Passage, Sentence
from examprep.reading.planning import stories, symbols, worths
from examprep.reading.planning.facts import END, SAME, Facts
from examprep.reading.planning.names import Names
from examprep.reading.planning.tables import Table
from examprep.reading.streams import stream
from examprep.reading.tokens import Token


def read_passage(passage: Passage, tables: list[Table], names: Names, known: Facts) -> Facts:
    facts = Facts(terminal=list(names.terminal))
    symbols.check_equations(passage)
    symbols.read_lets(passage, _letters(passage, known), facts)
    for table in tables:
        table.read(facts)
    symbols.read_symbols(passage, names, facts)
    stated = len(facts.rows)
    tokens, told = _told(passage, names)
    facts.terminal += stories.terminals(tokens, told)
    worths.read_worths(tokens, told, names, facts, passage.has("q-value"))
    worths.read_policies(tokens, told, names, Facts(Q=known.Q | facts.Q, policy=facts.policy))
    told = [each for each in told if _is_data(each, tokens, told, passage)]
    if not stated and not known.rows and _is_one_stream(told):
        if plan := stream(tokens, told):
            facts.plans[None, None] = plan
    else:
        stories.Story(tokens, told, facts, names).read()
    return facts


def _letters(passage: Passage, known: Facts) -> set[str]:
    """The letters that stand for numbers in the data."""
    numbers = [x for row in known.rows for x in (row.chance, row.reward) if x is not None]
    numbers += [x for plan in known.plans.values() for x in plan.rewards + plan.forever]
    numbers += [token.value for token in passage.tokens if token.kind == "formula" and token.value is not None]
    return {symbol.name for number in numbers for symbol in number.free_symbols}


def _told(passage: Passage, names: Names) -> tuple[list[Token], list[Amount]]:
    tokens: list[Token] = []
    told: list[Amount] = []
    default: str | None = None
    for sentence in passage.sentences:
        own = running([sentence])
        found = amounts(own, _default(sentence, default))
        is_heading = sentence.end == "\n" and not any(token.is_value and not token.has("spelt") for token in sentence.tokens)
        default = _announced(sentence) if is_heading else default if sentence.end == "\n" else None
        for each in found:
            each.at += len(tokens)
        tokens += own
        told += found
    return tokens, sorted(told + stories.places(tokens, names, told), key=lambda each: each.at)


def _announced(sentence: Sentence) -> str | None:
    """What the lines under a heading such as "Rewards:" hold."""
    roles = {role for tag, role in (("worth", "worth"), ("prize", "reward"), ("chance", "chance")) if any(t.means(tag) for t in sentence.tokens)}
    return roles.pop() if len(roles) == 1 else None


def _default(sentence: Sentence, announced: str | None) -> str | None:
    if announced:
        return announced
    if sentence.has("q-value"):
        return "worth"
    return "reward" if sentence.has("forever", "later", "prize", "pay", "at-once") or any(t.is_mark("→") for t in sentence.tokens) else None


def _is_data(told: Amount, tokens: list[Token], everything: list[Amount], passage: Passage) -> bool:
    """The names in a request are what it asks about, unless it also gives numbers."""
    token = tokens[told.at]
    request = next((s for s in passage.sentences if s.is_request and s.tokens[0].start <= token.start <= s.tokens[-1].end), None)
    if request is None:
        return True
    numbers = (tokens[each.at] for each in everything if each.role in ("reward", "worth", "chance"))
    return told.role == "count" or any(request.tokens[0].start <= each.start <= request.tokens[-1].end for each in numbers)


def _is_one_stream(told: list[Amount]) -> bool:
    """Whether there is nothing to choose and nothing left to chance, and at most one state is on the way."""
    moves = [each for each in told if each.role == "next" and each.value not in (END, SAME)]
    has_route = bool(moves) and any(each.role == "source" for each in told)
    actions = {each.value for each in told if each.role == "action"}
    return not (has_route or len(actions) > 1 or any(each.role in ("chance", "worth", "even") for each in told))
