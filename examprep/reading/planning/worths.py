"""Values told in sentences: "B is worth 4", "6 for left", "the values of A, B and C are 1, 2 and 3"."""

import sympy

from examprep.reading.facts.amounts import Amount, lists, of_role
from examprep.reading.facts.chances import CHANCES
from examprep.reading.planning.facts import RELATIVE, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import letter_of, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.clauses import (
    AND,
    STOP,
    Tokens,
    around,
    clause,
    is_divided,
    preceding,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def read_zero_start(passage: Passage, facts: Facts) -> None:
    """As in "starting from zero" and "applied to the zero function"."""
    facts.initial = sympy.S.Zero if passage.has("to-go") and facts.initial is None else facts.initial
    for sentence in passage.sentences:
        for at, token in enumerate(sentence.tokens):
            is_zero = token.kind == "number" and token.value == 0 and not token.use
            if (
                is_zero
                and _is_zero_start(sentence, at)
                and (sentence.has("worth", "all") or passage.has("sweep", "method"))
            ):
                facts.initial = token.take("the starting value")


def _is_zero_start(sentence: Sentence, at: int) -> bool:
    tokens, lead = sentence.tokens, preceding(sentence.tokens, at, 3)
    if token_at(tokens, at + 2).is_value and not tagged(tokens[at + 3 : at + 5], "sweep"):
        return False  # it opens a list
    is_from = says(lead, "from") or bool(tagged(lead, "all") and says(lead[-2:], "values"))
    if is_from and tagged(lead, "sweep"):
        return True
    words = [tokens[place] for place in clause(tokens, at) if abs(place - at) < 7]
    if any(word.has("pay", "cost", "chance", STATE) or word.kind in ("call", "label") for word in words):
        return False
    is_start = tagged(words, "initial") or word_at(tokens, at + 1) in ("function", "vector")
    return bool(is_start) or (is_from and sentence.has("sweep", "method"))


def read_reward_start(passage: Passage, rows: list[Row], facts: Facts) -> None:
    """The values of "U_1(s) = R(s)"."""
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for call, sign, reward in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if sign.text + reward.text in ("=R(s)", "=r(s)") and letter_of(call) == "V" and sweep_of(call) is not None:
                facts.sweep = sweep_of(call) or 0
                facts.V |= {row.state: row.reward for row in rows if row.state and row.is_state_reward}
                take([call, reward], "the starting value")


def read_worths(tokens: Tokens, told: list[Amount], names: Names, facts: Facts) -> None:
    """Give each worth to the name that it belongs to, and remove it from `told`. One without is a landing's."""
    named = [each for each in of_role(told, "source", "next", "action") if each.value not in RELATIVE]
    worths = of_role(told, "worth")
    done: set[Amount] = set()
    for run in lists(tokens, worths):
        sentence = clause(tokens, run[0].at, STOP)
        near = [each for each in told if each.at in sentence]
        owners = _listed_owners(tokens, run, named) if run[1:] else _owner(tokens, run[0], near)
        if not owners and not run[1:] and _is_start(tokens, run[0]):
            facts.initial = run[0].take("the starting value")
            done.add(run[0])
        elif not owners and run[1:] and _are_of_actions(tokens, run, told):
            owners = [Amount("action", action, run[0].at) for action in _in_order(tokens, len(run), told, names)]
        for owner, worth in zip(owners, run, strict=False):
            if owner.role == "action":
                sources = [each for each in of_role(named, "source") if each.at < worth.at] or of_role(near, "source")
                state = sources[-1].value if sources else None
                facts.set_action_value((state, owner.value), worth.take("an action value"))
            else:
                facts.set_value(owner.value, worth.take())
            is_done = owner.role == "source" and not of_role(near, "reward", "next")
            done |= {worth, owner} if is_done else {worth}
    told[:] = [each for each in told if each not in done]


def _in_order(tokens: Tokens, count: int, told: list[Amount], names: Names) -> list[str]:
    """The actions of a bare list of values. If only the policy names any, its chances come in the same order."""
    named, chances = of_role(told, "action"), of_role(told, *CHANCES)
    sentence = clause(tokens, chances[0].at, STOP) if chances else range(0)
    is_weighed = len(chances) == count and all(each.at in sentence for each in named + chances)
    if len(names.actions) == count or not is_weighed:
        return names.numbered(ACTION, count)
    told[:] = [each for each in told if each not in named]
    return [str(number) for number in range(1, count + 1)]


def _are_of_actions(tokens: Tokens, run: list[Amount], told: list[Amount]) -> bool:
    nouns = tagged(tokens[clause(tokens, run[0].at, AND).start : run[0].at], "action-noun", "arrives", "moves-to")
    are_actions = tagged(nouns[-1:], "action-noun")
    are_actions += [token for token in tokens[: run[0].at] if token.means("q-value")]
    return bool(are_actions) and not of_role(told, "next", "reward")


def _is_start(tokens: Tokens, worth: Amount) -> bool:
    words = around(tokens, worth.at, AND)
    is_of_all = tagged(words, "all", "every") or says(words, "values") or worth.value == 0
    return bool(is_of_all and (tagged(words, "initial") or (says(words, "both") and tagged(tokens, "sweep"))))


def _listed_owners(tokens: Tokens, run: list[Amount], named: list[Amount]) -> list[Amount]:
    """As many names listed together, in the same sentence or else before it. After a move they cannot be actions."""
    sentence = clause(tokens, run[0].at, STOP)
    is_left = tagged(tokens[clause(tokens, run[0].at).start : run[0].at], "moves", "arrives", "state-like")
    groups = [of_role(named, "source", "next"), [] if is_left else of_role(named, "action")]
    fitting = [each for group in groups for each in lists(tokens, group) if len(each) == len(run)]
    earlier = [each for each in fitting if each[0].at < run[0].at]
    fitting = [each for each in fitting if each[0].at in sentence] or earlier
    landings = [each for each in of_role(named, "next") if each.at in sentence]
    return min(fitting, key=lambda each: abs(each[0].at - run[0].at), default=landings * (len(landings) == len(run)))


def _owner(tokens: Tokens, worth: Amount, near: list[Amount]) -> list[Amount]:
    """The name after it in "4 for B", or else the one before it, unless a move has left that one behind."""
    named = [each for each in of_role(near, "source", "next", "action") if each.value not in RELATIVE]
    later = [each for each in named if 0 < each.at - worth.at < 5 and not is_divided(tokens, worth.at, each.at)]
    if later and word_at(tokens, worth.at + 1) in ("for", "in", "at", "("):
        return later[:1]
    is_of_action = any(each.means("q-value") for each in tokens[worth.at].subjects)
    is_of_action |= bool(tagged(preceding(tokens, worth.at, 3), "q-value"))
    if is_of_action and word_at(tokens, worth.at + 1) in ("for", "("):
        return []  # a name that we have not found
    earlier = [each for each in named if each.at < worth.at]
    if not earlier:
        return []
    owner, last = earlier[-1], earlier[-1].at
    if owner.role == "source" and earlier[1:] and earlier[-2].role == "action" and last - earlier[-2].at < 4:
        owner = earlier[-2]  # "the value of left in s is 3"
    passed = [each for each in near if last < each.at < worth.at]
    between = tokens[last + 2 : worth.at] or tokens[last + 1 : worth.at]
    is_left = tagged(between, "arrives", "state-noun", "state-like", "rest") or says(between, "to", "→", "or", "next")
    if is_of_action:
        is_left = owner.role != "action"
    is_taken = of_role(passed, "worth") or (owner.role == "action" and of_role(passed, "reward"))
    return [] if is_left or is_taken else [owner]
