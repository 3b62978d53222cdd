"""All that one passage says: first its symbols and tables, then what its sentences tell of the numbers that are left."""

from itertools import pairwise

import sympy

from examprep.reading.amounts import Amount, amounts, clause, running, token_at
from examprep.reading.chances import CHANCES
from examprep.reading.paper import Passage, Sentence
from examprep.reading.planning import stories, symbols, worths
from examprep.reading.planning.compass import read_compass
from examprep.reading.planning.requests import Want
from examprep.reading.planning.facts import ANY, END, SAME, Facts
from examprep.reading.planning.names import ACTION, STATE, Names
from examprep.reading.planning.tables import Table
from examprep.reading.streams import first_index, stream
from examprep.reading.tokens import Token, take


def read_passage(passage: Passage, tables: list[Table], names: Names, known: Facts, wants: list[Want]) -> Facts:
    facts = Facts(terminal=list(names.terminal))
    symbols.read_lets(passage, _letters(passage, known), facts)
    for table in tables:
        table.read(facts, passage)
    _take_clock(passage)
    symbols.read_symbols(passage, names, facts)
    _read_zero_start(passage, facts)
    _take_attempts(passage)
    if any(want.quantity == "solution" for want in wants) and len(names.actions) < 2:
        facts.threshold = _threshold(passage)
    tokens, told = _told(passage, names)
    facts.banned = _banned(passage, names)
    _take_chatter(tokens)
    facts.terminal += stories.terminals(tokens, told)
    facts.absorbing = [names(token) for s in passage.sentences if s.has("every", "forever") for token in s.tagged(STATE) if names(token) in facts.terminal]
    read_compass(tokens, told, names, facts, [action for want in wants for action in want.actions])
    worths.read_worths(tokens, told, names, facts)
    worths.read_policies(tokens, told, names, Facts(Q=known.Q | facts.Q, policy=facts.policy))
    told = [each for each in told if _is_data(each, tokens, told, passage)]
    if any(row.next and row.reward is not None for row in facts.rows):  # the words only tell the table's story
        spoken = {at for each in told if each.role in ("reward", "chance", "worth") for at in clause(tokens, each.at, 5)}
        told = [each for each in told if each.at in spoken or each.role == "source" or each.value == SAME]
    if "uniform" in facts.policy.values() and all(want.quantity == "V" for want in wants):
        told += _even_landings(tokens, told)
    if any(want.quantity == "solution" for want in wants) and not names.actions and not known.rows:
        told += _unnamed_rivals(tokens, told)
    wants_return = any(want.quantity == "return" and len(want.states) != 1 for want in wants) and any(s.is_request for s in passage.sentences) and len(wants) == sum(w.quantity == "return" for w in wants)
    is_plain = not (facts.rows or facts.policy or facts.V or passage.has("method", "sweep") and not wants_return)
    if is_plain and (wants_return or not known.rows) and _is_one_stream(told, wants_return):
        if plan := stream(tokens, told):
            facts.plans[None, None], facts.first_time = plan, max(first_index(tokens) - 1, 0)
    else:
        stories.Story(tokens, told, facts, names).read()
    return facts


def _read_zero_start(passage: Passage, facts: Facts) -> None:
    """As in "starting from zero" and "applied to the zero function"."""
    for sentence in passage.sentences:
        tokens = sentence.tokens
        for at in (at for at, token in enumerate(tokens) if (token.value == 0 and token.kind == "number" or token.text == "null") and not token.use):
            words = [tokens[place] for place in clause(tokens, at, 2) if abs(place - at) < 7]
            is_start = any(token.has("initial") for token in words) or token_at(tokens, at + 1).text in ("function", "vector")
            is_start |= token_at(tokens, at - 1).text == "from" and sentence.has("sweep", "method")
            if is_start and not any(token.has("pay", "cost", "chance", STATE) or token.kind in ("call", "label") for token in words) and not token_at(tokens, at + 2).is_value:
                if sentence.has("sweep", "method", "worth", "all") or passage.has("sweep"):
                    facts.initial = sympy.S.Zero
                    tokens[at].take("the starting value")


def _take_clock(passage: Passage) -> None:
    """The line "t: 1 2 3 4" above a line of as many rewards."""
    for line, below in pairwise(passage.sentences):
        times = [token for token in line.tokens if token.value is not None]
        is_clock = line.tokens[0].has("step") or line.tokens[0].text == "t"
        if is_clock and [token.value for token in times] == list(range(1, sum(t.is_value for t in below.tokens) + 1)) and times[1:]:
            take(times, "the time")


def _threshold(passage: Passage) -> sympy.Expr | None:
    """The total that is to be reached: "has a return of 20", "for what p is the expected reward 3?"."""
    for sentence in passage.sentences:
        tokens = sentence.tokens
        for at in (at for at, token in enumerate(tokens) if token.kind == "number" and token.use is None):
            lead = [tokens[place] for place in clause(tokens, at, 2) if at - 7 < place < at]
            is_total = any(token.means("return", "expected", "worth") for token in lead) and not any(token.is_value for token in lead)
            is_total &= not (token_at(tokens, at + 1).is_mark(",") and token_at(tokens, at + 2).is_value)
            if is_total and not token_at(tokens, at + 1).has("step", "unit"):
                return tokens[at].take("the total to be reached")
    return None


def _banned(passage: Passage, names: Names) -> list[str]:
    found = []
    for sentence in passage.sentences:
        words = sentence.tagged("unavailable") or (sentence.tagged("except") if sentence.has("open") and not sentence.has("policy", "even") else [])
        if len(actions := sentence.tagged(ACTION)) == 1 and words:
            take(words, "an action that is not open")
            found.append(names(actions[0]))
    return found


def _take_attempts(passage: Passage) -> None:
    """The 45 of "I got 45" is the student's own answer."""
    for sentence in passage.sentences[1:]:
        if sentence.tokens[0].text in ("I", "i") and token_at(sentence.tokens, 1).has("musing") and any(each.is_request for each in passage.sentences[: passage.sentences.index(sentence)]):
            earlier = {t.value for t in passage.tokens if t.start < sentence.tokens[0].start}
            take((t for t in sentence.tokens if not t.is_value or t.value in earlier), "your own thoughts")
    for tokens in (sentence.tokens for sentence in passage.sentences[:1]):
        marks = [b for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False) if a.is_mark("(") and b.is_value and c.text == "points"]
        take(marks if not any(t.has("pay") for t in tokens) else [], "the marks")
        is_title = len(tokens) == 2 and tokens[0].text.istitle() and not tokens[0].has("data") and tokens[1].text[0].isdigit()
        take(tokens if is_title else [], "the title")
        if (passage.sentences[0].end == "\n" or passage.section.title.chars) and passage.sentences[1:] and not any(t.has("pay", "chance", "cost", "step") and not t.has("reference") or t.subject for t in tokens):
            take((t for t in tokens if t.has("danger") or t.kind == "formula" and "·" in t.text), "the title")
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for at in (at for at, token in enumerate(tokens) if token.has("attempt")):
            place = next((place for place in range(at + 1, min(at + 5, len(tokens))) if tokens[place].is_value), None)
            if place and not any(token.has("prize", "worth", "chance") for token in tokens[at:place]):
                following = token_at(tokens, place + 1)
                is_data = token_at(tokens, place + 2).is_value or following.has("owner", "every", "pay", "sequel", "forever")
                take([] if is_data else [tokens[place]], "your own answer")


def _take_chatter(tokens: list[Token]) -> None:
    """The negation of "I can't get it to work" says nothing about the data."""
    for at, token in enumerate(tokens):
        if token.has("danger") and token.text.endswith(("n't", "not", "never")):
            words = [tokens[place] for place in clause(tokens, at, 3)]
            is_personal = token.text.endswith("n't") or any(each.text.casefold() in ("i", "i'm", "my") for each in words)
            is_data = any(each.is_value or each.use or each.has(STATE, ACTION, "prize", "chance", "ending", "stays", "step", "gamma") for each in words)
            take([token] if (is_personal and not is_data) or token_at(tokens, at - 1).text.casefold() in ("i", "i'm") and not any(e.is_value for e in words) else [], "a remark")


def _even_landings(tokens: list[Token], told: list[Amount]) -> list[Amount]:
    """Under the random policy, sure moves to several listed values come to one move that is left to chance."""
    lists = worths.runs(tokens, [each for each in told if each.role == "worth"])
    is_sure = not any(each.role in CHANCES for each in told)
    return [Amount("even", None, lists[0][0].at)] if len(lists) == 1 and lists[0][1:] and is_sure else []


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


def _unnamed_rivals(tokens: list[Token], told: list[Amount]) -> list[Amount]:
    """The two sides of "15 once, or 3 for ever"."""
    rewards = [each.at for each in told if each.role == "reward"]
    divisions = [at for at in range(min(rewards, default=0), max(rewards, default=0)) if tokens[at].has("versus")]
    divisions = [at for at in divisions if not divisions[1:] or tokens[at - 1].is_mark(",;") or tokens[at].text != "or"]
    if len(divisions) != 1:
        return []
    return [Amount("action", "the first", clause(tokens, rewards[0]).start - 1 + (clause(tokens, rewards[0]).start == 0)), Amount("action", "the second", divisions[0])]


def _is_one_stream(told: list[Amount], wants_return: bool) -> bool:
    """Whether there is nothing to choose and nothing left to chance, and at most one state is on the way."""
    moves = [each for each in told if each.role == "next" and each.value not in (END, SAME)]
    states = {each.value for each in told if each.role == "source" or each in moves}
    has_route = len(states) > 1 and not wants_return
    actions = {each.value for each in told if each.role == "action"}
    stays = any(each.role == "next" and each.value in (SAME, *states) for each in told) and len(states) < 2
    has_route |= stays and sum(each.role == "reward" for each in told) == 1
    return not (has_route or len(actions) > 1 or any(each.role in ("chance", "worth", "even") for each in told))
