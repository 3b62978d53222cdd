"""Policies told in sentences: "always stay", "left in A and right in B", "she goes left 70% of the time"."""

from itertools import pairwise

from examprep.reading.facts.amounts import Amount, lists, of_role
from examprep.reading.facts.chances import CHANCES, branches, completed
from examprep.reading.planning.facts import ANY, END, Conduct, Facts
from examprep.reading.planning.syntax import STATE
from examprep.reading.sentences.clauses import STOP, Tokens, is_divided, preceding, strength, tagged, token_at
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import take


def read_policies(tokens: Tokens, told: list[Amount], actions: list[str], facts: Facts) -> None:
    """From the sentences that name no reward or landing, whose amounts are removed from `told`."""
    stops = [at for at, token in enumerate(tokens) if strength(token) == STOP]
    done: set[Amount] = set()
    for start, stop in pairwise([-1, *stops]):
        own = [each for each in told if start < each.at < stop and each.role != "count"]
        words = tokens[start + 1 : stop]
        if of_role(own, "reward", "worth") or any(each.value != END for each in of_role(own, "next")):
            if any(tagged(tokens[max(each.at - 3, 0) : each.at + 3], "policy") for each in of_role(own, "even")):
                facts.set_conduct(ANY, "uniform")
                done.update(of_role(own, "even"))
        elif not _tells_of_outcomes(own, words) and _read_policy(tokens, own, words, actions, facts):
            done.update(own)
    told[:] = [each for each in told if each not in done]


def _tells_of_outcomes(own: list[Amount], words: Tokens) -> bool:
    """As "It fails with probability 0.2" does."""
    return bool(own[1:] and tagged(words, "succeeds", "fails")) and not tagged(words, "policy")


def _read_policy(tokens: Tokens, own: list[Amount], words: Tokens, actions: list[str], facts: Facts) -> bool:
    if take(tagged(words, "epsilon-greedy"), "the policy"):
        facts.set_conduct(ANY, "epsilon-greedy")
    if facts.policy.get(ANY) == "epsilon-greedy":
        return True
    if of_role(own, *CHANCES):
        if of_role(own, "chance") and not actions:
            return False
        is_chosen = tagged(words, "policy", "choose", "action-noun") or of_role(own, "action") or facts.Q
        if not (is_chosen or (actions[1:] and says(words, "fair coin", "at random"))):
            return False
        for state, group in _by_state(tokens, own):
            facts.set_conduct(state, by_chance(tokens, group, words, actions))
        return True
    if not tagged(words, "policy", "sure", "habit") or tagged(words, "best", "improved", "prefers"):
        return False
    for state, group in _by_state(tokens, own):
        if len(chosen := {each.value for each in of_role(group, "action")}) == 1:
            if vague := tagged(words, "vague"):
                raise Doubt(f"It is not clear what “{vague[0].text}” says of the policy.")
            _check_verbs(tokens, of_role(group, "action"))
            facts.set_conduct(state, chosen.pop())
    return True


def _check_verbs(tokens: Tokens, named: list[Amount]) -> None:
    """A policy that "shuns left" does not take it."""
    for verb, action in ((token_at(tokens, each.at - 1), tokens[each.at]) for each in named if not named[2:]):
        is_known = verb.has("choose", "moves", "grammar", "function", "term", "favours", "sure", STATE)
        if verb.kind == "word" and verb.text.endswith("s") and action.text[-1] != "s" and not is_known:
            raise Doubt(f"It is not clear what “{verb.text} {action.text}” says of the policy.")


def _by_state(tokens: Tokens, own: list[Amount]) -> list[tuple[str, list[Amount]]]:
    """Split "left in A, right in B" or "in A left, in B right" into each state's words."""
    own = [each for each in own if each.role != "all"]
    runs = lists(tokens, of_role(own, "source"))
    if len(runs) < 2:
        return [(state.value, own) for run in runs for state in run] or [(ANY, own)]
    is_state_first = own[0].role == "source"
    bounds = [*(run[0].at for run in runs), len(tokens)] if is_state_first else [-1, *(run[-1].at for run in runs)]
    return [
        (state.value, [each for each in own if low <= each.at <= high])
        for run, (low, high) in zip(runs, pairwise(bounds), strict=True)
        for state in run
    ]


def by_chance(tokens: Tokens, group: list[Amount], words: Tokens, actions: list[str]) -> Conduct:
    named, chances = of_role(group, "action"), of_role(group, *CHANCES)
    unnamed = [name for name in actions if name not in {each.value for each in named}]
    _check_verbs(tokens, named)
    is_uneven = of_role(chances, "chance") or tagged(words, "negation") or says(words, "among")
    is_described = is_uneven and tagged(words, "best", "prefers", "other-choice", "last")
    if not named and (is_described or tagged(words, "non-greedy")):
        raise Doubt("It is not clear which probability goes with which action.")
    if chances == of_role(chances, "even"):
        if named and tagged(preceding(tokens, named[0].at, 3), "negation"):
            take(tagged(words, "negation"), "the actions that are left out")
            return dict(zip(unnamed, completed([None] * len(unnamed)), strict=True))
        if not named or not unnamed:
            return "uniform"
    if of_role(chances, "even") and of_role(chances, "chance") and len(named) == 1 and not tagged(words, "others"):
        raise Doubt("It is not clear whether the random choice is among all the actions, or the others.")
    nameless = [each for each in chances if all(is_divided(tokens, each.at, name.at) for name in named)]
    for rest in nameless if len(nameless) == 1 else chances[-1:]:
        is_open = chances[-1].role != "chance" or tagged(words, "others")
        is_of_stranger = rest.role == "chance" and any(map(is_strange, preceding(tokens, rest.at, 3)))
        if not named or (len(named) < len(chances) and is_open and not is_of_stranger):
            named = sorted([*named, *(Amount("action", name, rest.at) for name in unnamed)], key=lambda each: each.at)
    if len(named) == len(chances) == 1 and chances[0].role == "rest":
        return {}  # "she otherwise holds", beside a probability in symbols
    told = branches(tokens, named + chances)
    if any(len(branch) < 2 for branch in told) or len({branch["action"].value for branch in told}) < len(told):
        raise Doubt("It is not clear which probability goes with which action.")
    shares = completed([branch["chance"].take("the policy") for branch in told])
    return {branch["action"].value: share for branch, share in zip(told, shares, strict=True)}
