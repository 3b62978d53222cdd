"""All that one passage says: first its tables and symbols, then what its sentences tell of the numbers left."""

from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.problem.model import Plan
from examprep.reading.facts.amounts import Amount, amounts, lists, of_role
from examprep.reading.facts.chances import CHANCES
from examprep.reading.facts.runs import first_index
from examprep.reading.facts.streams import stream
from examprep.reading.planning.compass import read_compass
from examprep.reading.planning.corridors import Corridor, is_corridor
from examprep.reading.planning.equations import read_equations
from examprep.reading.planning.facts import END, OTHER, SAME, UNNAMED_RIVALS, Conduct, Facts
from examprep.reading.planning.names import Names
from examprep.reading.planning.places import places, terminals, with_ratios
from examprep.reading.planning.policies import read_policies
from examprep.reading.planning.sequences import read_revision
from examprep.reading.planning.stories import read_story
from examprep.reading.planning.symbols import read_lets, read_symbols
from examprep.reading.planning.syntax import ACTION, STATE, is_finite_verb, is_value_list, lists_values
from examprep.reading.planning.tables import Table
from examprep.reading.planning.wants import Want
from examprep.reading.planning.worths import read_reward_start, read_worths, read_zero_start
from examprep.reading.sentences.clauses import STOP, Tokens, around, clause, quoted, running, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take

NUMBERS = ("reward", "worth", "chance")


def read_passage(passage: Passage, tables: list[Table], names: Names, known: Facts, wants: list[Want]) -> Facts:
    """`known` is what earlier passages have said, and `wants` what is asked in this one or under it."""
    facts = Facts(terminal=list(names.terminal), banned=_banned(passage, names))
    quantities = {want.quantity for want in wants}
    if "solution" in quantities:
        is_tie = names.actions[1:] and passage.has("tie", "best", "prefers")
        told_of = [each for each in passage.sentences if not is_tie and (each.is_request or not names.actions[1:])]
        facts.threshold = _threshold(sorted(told_of, key=lambda each: not each.is_request))
    read_lets(passage, known, facts)
    for table in tables:
        table.read(facts)
    read_equations(passage, names, facts)
    read_symbols(passage, names, facts)
    read_zero_start(passage, facts)
    read_reward_start(passage, known.rows + facts.rows, facts)
    read_revision(passage, known, facts)
    tokens, told = _told(passage, names, "reward" if "return" in quantities else None)
    is_at_once = quantities in ({"mean"}, {"R"}) and not passage.has("gamma")
    if (is_at_once or quantities == {"return"}) and not facts.V:
        told = [_as_reward(tokens, each) for each in told]
    ended = terminals(tokens, told)
    read_compass(tokens, told, names, facts, [action for want in wants for action in want.actions])
    read_worths(tokens, told, names, facts)
    _read_ends(passage, ended, names, facts)
    if is_corridor(told, names) and not (known.rows or facts.rows):
        Corridor(names.row, tokens, _outside_requests(tokens, told, passage), names, facts).read()
        return facts
    valued = list(dict.fromkeys(action for _, action in known.Q | facts.Q if action))
    read_policies(tokens, told, valued or names.actions, replace(facts, Q=known.Q | facts.Q))
    told = _data(tokens, told, passage, names, facts)
    if quantities & {"V", "policy"}:
        _check_remarks(tokens, told, valued, facts)
    told = _with_implied(tokens, told, facts, quantities)
    is_nameless = not names.actions or (quantities == {"solution"} and not names.actions[1:])
    if "solution" in quantities and is_nameless and not (names.states[1:] or known.rows) and facts.threshold is None:
        told = _with_unnamed_rivals(tokens, told)
    is_run, is_chosen = _is_run(passage, wants), "Q" in quantities and of_role(told, "action")
    if _is_one_stream(told, ended, is_run) and _has_no_model(passage, facts, known, is_run) and not is_chosen:
        _read_stream(tokens, told, facts)
    else:
        read_story(tokens, told, names, facts)
    return facts


def _outside_requests(tokens: Tokens, told: list[Amount], passage: Passage) -> list[Amount]:
    asked = {token for sentence in passage.sentences if sentence.is_request for token in sentence.tokens}
    return [each for each in told if tokens[each.at] not in asked]


def _with_implied(tokens: Tokens, told: list[Amount], facts: Facts, quantities: set[str]) -> list[Amount]:
    """Without the zeros that only remark on other rewards, and with the landings that go without saying."""
    if of_role(told, "reward")[1:]:
        told = [each for each in told if not tokens[each.at].text.startswith(("no living", "no step"))]
    if facts.plans:
        told = [each for each in told if not tokens[each.at].has("nothing")]  # "no rewards after that"
    runs = lists(tokens, of_role(told, "worth"))
    is_random = quantities == {"V"} and any(map(_is_even, facts.policy.values())) and not of_role(told, *CHANCES)
    if is_random and len(runs) == 1 and runs[0][1:] and not of_role(told, "next"):
        told = [Amount("even", None, runs[0][0].at), *told]  # its sure moves reach each of the listed values as often
    is_one_move = not facts.rows and [each.role for each in of_role(told, *NUMBERS, "next")] == ["reward"]
    if is_one_move and list(facts.V) in (["s'"], ["next"], ["s_next"], ["next state"]):
        told.append(Amount("next", min(facts.V), of_role(told, "reward")[0].at))  # "r = 1 and V(s') = 4"
    return told


def _is_run(passage: Passage, wants: list[Want]) -> bool:
    """Whether all that is asked is the return of one episode, whatever states it passes."""
    are_returns = bool(wants) and all(want.quantity == "return" and len(want.states) != 1 for want in wants)
    return are_returns and (not passage.section.children or all(want.index for want in wants))


def _has_no_model(passage: Passage, facts: Facts, known: Facts, is_run: bool) -> bool:
    if facts.rows or facts.policy or facts.V or facts.plans.keys() - {(None, None)}:
        return False
    return is_run or not (known.rows or passage.has("method", "sweep"))


def _as_reward(tokens: Tokens, amount: Amount) -> Amount:
    """Where no state has a value, "a chest worth 50" is a reward."""
    is_thing = amount.role == "worth" and says(tokens[clause(tokens, amount.at, STOP).start : amount.at], "worth")
    is_thing = is_thing and not tagged(around(tokens, amount.at), "later", "rest", "total", "state-noun", STATE)
    return replace(amount, role="reward") if is_thing else amount


def _read_stream(tokens: Tokens, told: list[Amount], facts: Facts) -> None:
    paths = [[each.value for each in run] for run in lists(tokens, of_role(told, "source", "next"))]
    if any(path != other and sorted(path) == sorted(other) for path, other in pairwise(paths)):
        raise Doubt("It is not clear in which order the states are visited.")
    if not facts.plans and (plan := stream(tokens, told)):  # a table may have given it
        facts.plans[None, None], facts.first_time = _oldest_first(tokens, told, plan), max(first_index(tokens) - 1, 0)


def _oldest_first(tokens: Tokens, told: list[Amount], plan: Plan) -> Plan:
    """One bare list that is said to run newest first, turned round."""
    rewards = of_role(told, "reward")
    orders = tagged(tokens, "newest-first")
    orders = [each for each in orders if not any(word.means("return") for word in around(tokens, tokens.index(each)))]
    is_one_list = len(lists(tokens, rewards)) == 1 and plan.rewards == [each.value for each in rewards]
    is_timed = any(token.use == "when a reward comes" or any(each.sub for each in token.subjects) for token in tokens)
    if not orders or not is_one_list or is_timed or plan.forever:
        return plan
    take(tagged(around(tokens, tokens.index(orders[0]), STOP), "reversed", "newest-first"), "the order of the rewards")
    return Plan(rewards=plan.rewards[::-1])


def _banned(passage: Passage, names: Names) -> list[str]:
    """From "east is not available" and "every action except east can be taken"."""
    found = []
    for sentence in passage.sentences:
        is_offer = sentence.has("open") and not sentence.has("policy", "even")
        words = sentence.tagged("unavailable") or (sentence.tagged("except") if is_offer else [])
        if len(actions := sentence.tagged(ACTION)) == 1 and take(words, "an action that is not open"):
            found.append(names(actions[0]))
    return found


def _threshold(sentences: list[Sentence]) -> sympy.Expr | None:
    """The total that is to be reached: "has a return of 20", "for what p is the expected reward 3?"."""
    for tokens in (sentence.tokens for sentence in sentences):
        for at in (at for at, token in enumerate(tokens) if token.kind == "number" and token.use is None):
            lead = tokens[max(clause(tokens, at).start, at - 7) : at]
            is_alone = not any(token.is_value for token in [*lead, token_at(tokens, at + 2)])
            is_alone |= says(lead[-2:-1], "is") and bool(tagged(lead, "forever"))  # "2 for ever is worth 10"
            if _announces_total(lead) and is_alone and not token_at(tokens, at + 1).has("step", "unit"):
                return tokens[at].take("the total to be reached")
        if tokens[-1].has("vanishes") and tagged(tokens, "wh") and take(tokens[-1:], "the total to be reached"):
            return sympy.S.Zero
    return None


def _announces_total(lead: Tokens) -> bool:
    if says(lead[-4:-1], "a", "an") and says(lead[-1:], "worth", "value") and not says(lead[-2:], "the"):
        return False  # "a state worth 8"
    is_named = any(token.means("return", "expected", "worth") and token.text != "returns" for token in lead)
    return is_named or (says(lead[-3:], "it") and says(lead, "make", "makes", "equals", "is"))


def _read_ends(passage: Passage, ended: list[str], names: Names, facts: Facts) -> None:
    facts.terminal += ended
    for sentence in passage.sentences if ended else ():
        states = [names(token) for token in sentence.tagged(STATE) if names(token) in ended]
        is_absorbing = says(sentence.tokens, "absorbing") and not sentence.has("one-off")
        facts.absorbing += states if is_absorbing or sentence.has("every", "forever") else []
        is_valued_here = any(token.is_value and token.value != 0 for token in sentence.tokens)
        stale = [state for state in states if facts.V.get(state)]
        if stale and sentence.has("ending") and (sentence.has("however") or not is_valued_here):
            raise Doubt(f"{stale[0]} is terminal, yet it is given a value other than 0.")


def _told(passage: Passage, names: Names, of_lists: str | None) -> tuple[list[Token], list[Amount]]:
    tokens: list[Token] = []
    told: list[Amount] = []
    announced: str | None = None
    for sentence in passage.sentences:
        own = running([sentence])
        default = announced or _default(sentence) or (of_lists if _has_list(own) else None)
        told += [replace(each, at=each.at + len(tokens)) for each in amounts(own, default)]
        tokens += own
        if sentence.end != "\n":
            announced = None
        elif not any(token.is_value and not token.has("spelt") for token in sentence.tokens):
            announced = _announced(sentence)
    return tokens, with_ratios(tokens, told + places(tokens, names, told))


def _announced(heading: Sentence) -> str | None:
    """What the lines under a heading such as "Rewards:" hold."""
    tags = {"worth": "worth", "prize": "reward", "chance": "chance"}
    roles = [role for tag, role in tags.items() if any(token.means(tag) for token in heading.tokens)]
    roles = roles or ["reward" for verb in heading.tokens[-2:] if verb.has("pay") and is_finite_verb(verb)]
    return roles[0] if len(roles) == 1 else None


def _has_list(tokens: Tokens) -> bool:
    """Whether it lists numbers without saying, as "the temperatures were" does, that they are something else."""
    commas = (at for at, token in enumerate(tokens) if token.text == "," and token_at(tokens, at - 1).is_value)
    at = next((at for at in commas if token_at(tokens, at + 1).is_value), None)
    return at is not None and (word_at(tokens, at - 2) not in ("are", "were") or word_at(tokens, at - 3) == "they")


def _default(sentence: Sentence) -> str | None:
    """The role of a number that has no cue of its own."""
    tokens, opening = sentence.tokens, sentence.tokens[:4]
    is_headed = any(word.has("worth", "beside") and mark.is_mark(":") for word, mark in pairwise(tokens[:9]))
    is_listing = is_headed or any(token.kind == "call" and token.means("q-value") for token in opening)
    if (is_listing and not sentence.has("pay", "cost", "chance")) or sentence.has("q-value") or is_value_list(tokens):
        return "worth"
    if any(token.symbol and token.kind == "word" and lists_values(tokens, at) for at, token in enumerate(tokens)):
        return "worth"
    is_plan = tagged(opening, ACTION) and says(opening, ":") and sentence.has("ending")
    return "reward" if is_plan or sentence.has("forever", "later", "pay", "at-once") or says(tokens, "→") else None


def _data(tokens: Tokens, told: list[Amount], passage: Passage, names: Names, facts: Facts) -> list[Amount]:
    """Without the sentences that give no number and are requests, or only tell the story of a table."""
    spoken = {at for each in of_role(told, *NUMBERS) for at in clause(tokens, each.at, STOP)}
    stated = _outside_requests(tokens, told, passage)
    is_tabled = names.are_tabled or any(row.next and row.reward is not None for row in facts.rows)
    is_tabled |= bool(facts.Q) and not of_role(told, "reward")

    def is_data(each: Amount) -> bool:
        if each not in stated:
            return each.role == "count" or (each.value == OTHER and tokens[each.at].has("cycle"))
        return not is_tabled or each.role == "source" or each.value == SAME

    return [each for each in told if (each.at in spoken or is_data(each)) and not _is_stray(tokens, each, told)]


def _is_stray(tokens: Tokens, share: Amount, told: list[Amount]) -> bool:
    """The "half" of a sentence that tells of nothing else is no probability."""
    if share.role != "chance" or not tokens[share.at].has("spelt", "percent"):
        return False
    sentence = clause(tokens, share.at, STOP)
    is_alone = not any(each.at in sentence and each.role != "count" for each in told if each is not share)
    return is_alone and not tagged(around(tokens, share.at, STOP), "chance", "of-the-time", "fails", "succeeds")


def _check_remarks(tokens: Tokens, told: list[Amount], valued: list[str], facts: Facts) -> None:
    """A sentence that singles out a known action and tells nothing of it must say something: "Left is broken"."""
    known = set(valued if valued[1:] else [])
    for action in of_role(told, "action"):
        sentence = clause(tokens, action.at, STOP)
        is_alone = [each for each in of_role(told, "action", *NUMBERS) if each.at in sentence] == [action]
        is_wordy = not any(tokens[at].is_value for at in sentence)
        is_move = not valued and any(each.at in sentence for each in of_role(told, "source", "next"))
        if is_alone and is_wordy and not is_move and action.value in known - set(facts.banned):
            raise Doubt(f"It is not clear what {quoted(around(tokens, action.at, STOP))} says of {action.value}.")
        known |= set() if is_wordy else {action.value}


def _is_even(conduct: Conduct) -> bool:
    return conduct == "uniform" or (isinstance(conduct, dict) and len(set(conduct.values())) == 1 < len(conduct))


def _with_unnamed_rivals(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """The two sides of "15 once, or 3 for ever"."""
    rewards = [each.at for each in of_role(told, "reward")] or [0]
    cuts = [at for at in range(rewards[0], rewards[-1]) if tokens[at].has("versus")]
    cuts = [at for at in cuts if not cuts[1:] or tokens[at - 1].is_mark(",;") or tokens[at].text != "or"]
    if not cuts:
        starts = sorted({clause(tokens, at, STOP).start for at in rewards})
        cuts = [at for at in starts[1:] if not tagged(tokens[at : at + 2], "rest", "sequel", "later", "fails")]
    if len(cuts) != 1:
        return told
    start = max(min([clause(tokens, rewards[0], STOP).start, *(each.at for each in of_role(told, *NUMBERS))]) - 1, 0)
    kept = [each for each in told if each.role != "action" and (each.role, each.at) != ("rest", cuts[0])]
    return [Amount("action", UNNAMED_RIVALS[0], start), Amount("action", UNNAMED_RIVALS[1], cuts[0]), *kept]


def _is_one_stream(told: list[Amount], ended: list[str], is_run: bool) -> bool:
    """Whether there is nothing to choose and nothing left to chance. States may be named only along one run."""
    landings = {each.value for each in of_role(told, "next")} - {END}
    if any(each.value > 1 for each in of_role(told, "count")):
        landings -= set(ended)  # "the goal is five moves away"
    states = {each.value for each in of_role(told, "source")} | landings - {SAME}
    is_loop = bool(landings) and len(of_role(told, "reward")) == 1
    has_choice = len({each.value for each in of_role(told, "action")}) > 1
    return not (is_loop or has_choice or of_role(told, "chance", "worth", "even") or (len(states) > 1 and not is_run))
