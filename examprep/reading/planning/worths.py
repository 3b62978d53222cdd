"""Values and policies told in sentences: "B is worth 4", "left has action value 6", "she goes left 70% of the time"."""

from examprep.reading.amounts import Amount, clause, is_listed, strength, token_at
from examprep.reading.chances import CHANCES, branches, completed
from examprep.reading.paper import Doubt
from examprep.reading.planning.facts import ANY, END, OTHER, SAME, Facts
from examprep.reading.planning.names import ACTION, Names
from examprep.reading.tokens import Token, take

NAMES = ("source", "next", "action")


def runs(tokens: list[Token], told: list[Amount]) -> list[list[Amount]]:
    """Those that are listed together."""
    found: list[list[Amount]] = []
    for each in told:
        if found and is_listed(tokens, found[-1][-1].at, each.at) and (each.role == "action") == (found[-1][-1].role == "action"):
            found[-1].append(each)
        else:
            found.append([each])
    return found


def read_worths(tokens: list[Token], told: list[Amount], names: Names, facts: Facts) -> None:
    """Give each worth to the name that it belongs to, and remove it from `told`. One without is a landing's."""
    named = [each for each in told if each.role in NAMES and each.value not in (END, SAME, OTHER)]
    done: list[Amount] = []
    for run in runs(tokens, [each for each in told if each.role == "worth"]):
        sentence = clause(tokens, run[0].at, 5)
        near = [each for each in named if each.at in sentence]
        owners = _listed_owners(tokens, run, near, named) if run[1:] else _owner(tokens, run[0], near, told)
        if not owners and not run[1:] and _is_start(tokens, run[0]):
            facts.initial = run[0].take("the starting value")
            done += run
        elif not owners and any(token.means("q-value") for token in tokens[: run[0].at]) and not any(each.role in ("next", "reward") for each in told):
            actions = names.numbered(ACTION, len(run)) if run[1:] else []
            owners = [Amount("action", action, run[0].at) for action in actions]
        for owner, worth in zip(owners, run, strict=False):
            if owner.role == "action":
                sources = [each for each in named if each.role == "source" and each.at < worth.at]
                sources = sources or [each for each in near if each.role == "source"]
                key = (sources[-1].value if sources else None, owner.value)
                facts.set_action_value(key, worth.take("an action value"))
            else:
                facts.set_value(owner.value, worth.take())
            is_only_valued = owner.role == "source" and not any(e.role in ("reward", "next") and e.at in sentence for e in told)
            done += [worth, owner] if is_only_valued else [worth]
    told[:] = [each for each in told if each not in done]


def _is_start(tokens: list[Token], worth: Amount) -> bool:
    words = [tokens[at] for at in clause(tokens, worth.at, 3)]
    is_general = any(token.has("all", "every") or token.text == "values" for token in words)
    return any(token.has("initial") for token in words) and (is_general or worth.value == 0)


def _listed_owners(tokens: list[Token], run: list[Amount], near: list[Amount], named: list[Amount]) -> list[Amount]:
    is_left = any(token.has("moves", "arrives") for token in tokens[clause(tokens, run[0].at).start : run[0].at])
    earlier = [each for each in named if each.at < run[0].at and not (is_left and each.role == "action")]
    for candidates in ([each for each in near if not (is_left and each.role == "action")], earlier):
        lists = [each for each in runs(tokens, candidates) if len(each) == len(run)]
        if lists:
            return min(lists, key=lambda each: abs(each[0].at - run[0].at))
    landings = [each for each in near if each.role == "next"]
    return landings if len(landings) == len(run) else []


def _owner(tokens: list[Token], worth: Amount, near: list[Amount], told: list[Amount]) -> list[Amount]:
    """The name after it in "4 for B", or else the one before it, unless a move has left that one behind."""
    following = next((each for each in near if each.at > worth.at), None)
    if following and following.at - worth.at < 5 and token_at(tokens, worth.at + 1).text in ("for", "in", "at", "("):
        if not any(map(strength, tokens[worth.at : following.at])):
            return [following]
    earlier = [each for each in near if each.at < worth.at]
    if not earlier or any(each.role == "worth" and earlier[-1].at < each.at < worth.at for each in told):
        return []
    owner = earlier[-1]
    if owner.role == "source" and earlier[1:] and earlier[-2].role == "action" and owner.at - earlier[-2].at < 4:
        owner = earlier[-2]  # "the value of left in s is 3"
    between = tokens[earlier[-1].at + 1 : worth.at]
    is_left = any(token.has("arrives", "state-noun", "state-like", "rest") or token.text in ("to", "→", "or", "next") for token in between[1:] or between)
    is_left |= owner.role != "next" and any(each.role == "reward" and owner.at < each.at < worth.at for each in told) and owner.role == "action"
    return [] if is_left else [owner]


def read_policies(tokens: list[Token], told: list[Amount], names: Names, facts: Facts) -> None:
    """From the sentences that name actions, but no reward or landing."""
    start = 0
    for stop in (at for at, token in enumerate(tokens) if strength(token) == 5):
        own = [each for each in told if start <= each.at < stop and each.role != "count"]
        words, start = tokens[start:stop], stop + 1
        rule = next((at for at, each in enumerate(own) if each.role == "all"), 0)
        own = own[:rule] if any(each.role in CHANCES for each in own[:rule]) and not any(e.role in CHANCES for e in own[rule:]) else own
        if any(each.role in ("reward", "worth") or (each.role == "next" and each.value != END) for each in own):
            is_policy = any(token.has("policy", "choose") for token in words)
            if is_policy and _is_uniform(words, told):
                facts.set_conduct(ANY, "uniform")
                told[:] = [each for each in told if not (each in own and each.role == "even")]
            continue
        earlier = [each.value for each in told if each.role == "source" and each.at < stop]
        if any(token.has("epsilon-greedy") for token in words):
            facts.set_conduct(ANY, "epsilon-greedy")
        elif facts.policy.get(ANY) == "epsilon-greedy":
            pass
        elif any(each.role in CHANCES for each in own):
            if not _read_chances(tokens, own, words, names, facts, earlier[-1] if facts.Q and earlier else ANY):
                continue
        elif any(token.has("policy", "sure") for token in words) and not any(token.has("best", "improved", "prefers") for token in words):
            for state, group in _by_state(tokens, own):
                if len(chosen := {each.value for each in group if each.role == "action"}) == 1:
                    facts.set_conduct(state, chosen.pop())
        else:
            continue
        told[:] = [each for each in told if each not in own]


def _is_uniform(words: list[Token], told: list[Amount]) -> bool:
    return any(word.has("even") and any(t.has("policy") for t in words[at + 1 : at + 3]) for at, word in enumerate(words))


def _by_state(tokens: list[Token], own: list[Amount]) -> list[tuple[str, list[Amount]]]:
    """Split "left in A, right in B" or "in A left, in B right" into each state's words."""
    own = [each for each in own if each.role != "all"]
    states = runs(tokens, [each for each in own if each.role == "source"])
    if len(states) < 2:
        return [(state.value, own) for run in states for state in run] or [(ANY, own)]
    state_leads = own[0].role == "source"
    bounds = [run[0].at for run in states] + [len(tokens)] if state_leads else [-1] + [run[-1].at for run in states]
    return [
        (state.value, [each for each in own if low <= each.at <= high])
        for run, low, high in zip(states, bounds, bounds[1:], strict=False)
        for state in run
    ]


def _read_chances(
    tokens: list[Token], own: list[Amount], words: list[Token], names: Names, facts: Facts, usual: str
) -> bool:
    is_choosing = any(token.has("policy", "choose", "action-noun") for token in words)
    if not (is_choosing or any(each.role == "action" for each in own) or facts.Q):
        return False
    for state, group in _by_state(tokens, own):
        actions = [each for each in group if each.role == "action"]
        chances = [each for each in group if each.role in CHANCES]
        negations = [token for token in words if token.has("negation") and actions and 0 < tokens[actions[0].at].start - token.end < 15]
        if negations and all(each.role == "even" for each in chances) and facts.Q:
            take((token for token in words if token.has("negation")), "the actions that are left out")
            others = [name for name in _open_actions(facts, names) if name not in {each.value for each in actions}]
            facts.set_conduct(state, dict(zip(others, completed([None] * len(others)), strict=True)))
            continue
        if all(each.role == "even" for each in chances) and (len(actions) < 2 or len(actions) == len(names.actions)):
            facts.set_conduct(state, "uniform")
            continue
        numbers = [each for each in chances if each.role == "chance"]
        if len(numbers) == 1 and not actions and any(token.has("every") for token in words):
            names.sizes.append((numbers[0], 1 / numbers[0].value))
            facts.set_conduct(state, "uniform")
            continue
        unnamed = [name for name in _open_actions(facts, names) if name not in {each.value for each in actions}]
        if not actions or chances[-1].role != "chance" and (len(actions) < len(chances)) or (len(actions) < len(chances) and any(t.has("others") for t in words)):
            actions += [Amount("action", name, chances[-1].at) for name in unnamed]
        told = branches(tokens, actions + chances)
        if any("action" not in branch or "chance" not in branch for branch in told):
            raise Doubt("It is not clear which probability goes with which action.")
        shares = [branch["chance"].take("the policy") for branch in told]
        shares = completed(shares) if None in shares else shares
        facts.set_conduct(state, {branch["action"].value: share for branch, share in zip(told, shares, strict=True)})
    return True


def _open_actions(facts: Facts, names: Names) -> list[str]:
    return list(dict.fromkeys(action for _, action in facts.Q if action)) or names.actions
