"""From the facts and the wants of a part to the part as a problem file has it."""

from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.model import HERE, Plan
from examprep.problem.question import Part
from examprep.problem.setup import Policy
from examprep.reading.facts.runs import is_length
from examprep.reading.facts.streams import counts_of
from examprep.reading.planning.conventions import conventions
from examprep.reading.planning.facts import ANY, UNNAMED_RIVALS, Facts
from examprep.reading.planning.methods import Method
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import Names
from examprep.reading.planning.sizes import take_sizes
from examprep.reading.planning.suppositions import check_suppositions
from examprep.reading.planning.sweeps import COUNTED
from examprep.reading.planning.symbols import letter_of
from examprep.reading.planning.syntax import STATE
from examprep.reading.planning.wants import ASKED, Want
from examprep.reading.sentences.clauses import around, tagged, word_at
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take


def scope_tokens(piece: Piece) -> list[Token]:
    return [token for passage in piece.scope for token in passage.tokens]


def stream_part(piece: Piece, facts: Facts, wants: list[Want], names: Names) -> Part:
    plan = facts.plans[None, None]
    if not plan.forever and (endless := tagged(piece.own.tokens if piece.earlier else scope_tokens(piece), "forever")):
        raise Doubt(f"It is not clear which rewards “{endless[0].text}” speaks of.")
    if not any(want.index or want.step for want in wants):
        _check_whole(piece)
    tokens = scope_tokens(piece)
    is_choice = any(want.quantity == "V" and (want.is_optimal or says(tokens, "actions")) for want in wants)
    if (is_choice and not (plan.forever or tagged(tokens, "step"))) or any(token.use == COUNTED for token in tokens):
        raise Doubt("It is not clear that the rewards all come, one after another.")
    lengths = [each for at, each in enumerate(tokens) if each.value == len(plan.rewards) and is_length(tokens, at)]
    lengths = [] if plan.forever else [each for each in lengths if not each.use]
    take(lengths + counts_of(tokens, plan), "the length of the episode")
    times = [str(facts.first_time + time) for time in range(len(plan.rewards + plan.forever))]
    if any(want.is_of_each and want.quantity == "return" for want in wants):
        wants = [replace(want, index=time) for want in wants for time in times]
    asks = [_stream_ask(piece, want, plan, facts, names) for want in wants]
    data = {"rewards": plan.rewards, "forever": plan.forever, "let": facts.let, "first_time": facts.first_time}
    unique: list[str | Ask] = [ask for at, ask in enumerate(asks) if ask not in asks[:at]]
    return changed(Part(ask=unique), **{name: value for name, value in data.items() if value})


def _check_whole(piece: Piece) -> None:
    """The return is that of the whole sequence only if no word beside it says otherwise."""
    for line in (line for passage in piece.scope for line in passage.sentences if _tells_position(line.tokens)):
        raise Doubt(f"It is not clear which rewards are still to come after “{line.text}”.")
    for tokens in (request.tokens for request in piece.requests):
        for words in (around(tokens, at) for at, token in enumerate(tokens) if token.use == ASKED):
            others = tagged(words, "other-return", "gamma")[:1]  # what follows the discount speaks of that
            if tagged(others, "other-return") and not any(word.use == "a reward" for word in words):
                raise Doubt(f"It is not clear how “{others[0].text}” changes the return that is asked for.")


def _tells_position(tokens: list[Token]) -> bool:
    """As in "the agent is now at the third step", which gives no reward."""
    places = [word for word, noun in pairwise(tokens) if word.kind == "ordinal" or word.has("last") if noun.has("unit")]
    is_later = any(word.value != 1 for word in places) or tagged(tokens, "midway")
    is_now = tagged(tokens, "present") and any(token.value for token in tokens if token.text != "first")
    return bool(is_later or is_now) and not any(token.use or token.has("ending", "prize") for token in tokens)


def _stream_ask(piece: Piece, want: Want, plan: Plan, facts: Facts, names: Names) -> Ask:
    if want.quantity == "solution" and facts.threshold is not None:
        return Ask.to_find("solution", str(want.index), threshold=facts.threshold)
    if want.quantity not in ("return", "V") or (want.actions and (want.quantity == "V" or names.actions[1:])):
        raise Doubt("Only one sequence of rewards was found, so only its return can be worked out.")
    is_of_state = want.is_symbol or set(want.states) - names.weak or tagged(scope_tokens(piece), "state-noun")
    if want.quantity == "V" and piece.scope[1:] and piece.own.has("system") and not piece.scope[0].has("system"):
        raise Doubt("It is not clear that this part is about the sequence of rewards.")
    if want.quantity == "V" and is_of_state:
        return Ask.to_find("V", start=(want.states or [HERE])[0])
    if want.step is not None:
        raise Doubt(f"It is not clear whether the return from step {want.step} includes reward {want.step}.")
    return Ask.to_find("return", *filter(None, [want.index]))


def model_part(piece: Piece, model: Model, method: Method, wants: list[Want], names: Names) -> Part:
    facts = model.facts
    data: dict[str, Any] = {
        "model": model.outcomes,
        "plans": model.plans,
        "start": model.home if model.plans else None,
        "state_rewards": model.state_rewards,
        "terminal": [state for state in model.terminal if state in model.states or state in facts.V],
        "V": {state: value for state, value in facts.V.items() if state in model.states or not model.outcomes},
        "Q": model.table,
        "policy": _policy(model, names),
        "initial": facts.initial,
        "threshold": facts.threshold,
        "let": {name: x for name, x in facts.let.items() if name not in (want.index for want in wants)},
        "gamma": facts.gamma if facts.gamma is not None and facts.gamma.is_number else None,
    }
    data |= _as_costs(piece, model) | conventions(piece, model, names)
    take_sizes(piece, model)
    _check_repeats(piece, model)
    _check_actions(model, wants, set() if any(passage.sheets for passage in piece.scope) else names.offered)
    _check_fees(model, wants, names)
    _check_calls(piece, model, wants)
    asks: list[str | Ask] = [ask for want in wants for ask in _asks(piece, want, model, method, names)]
    check_suppositions(piece, method, wants, names)
    return Part(ask=asks, **{name: value for name, value in data.items() if value not in (None, {}, [])})


def _check_repeats(piece: Piece, model: Model) -> None:
    """A single move, or one that ends the episode, cannot also go round for ever."""
    plans = model.facts.plans.values()
    goes_round = any(plan.forever for plan in plans) or any(row.next in model.acting for row in model.outcomes)
    may_end = piece.has("ending") or all(plan.forever for plan in plans)
    for sentence in (sentence for passage in piece.scope for sentence in passage.sentences if sentence.has("cycle")):
        if (sentence.has("forever") and not goes_round) or (says(sentence.tokens, "loop", "loops") and not may_end):
            raise Doubt(f"It is not clear what goes on for ever in “{sentence.text}”.")


def _check_actions(model: Model, wants: list[Want], offered: set[str]) -> None:
    """A best action needs all of them."""
    described = model.actions
    missing = sorted(offered - described - set(model.facts.banned))
    if missing and described and any(want.quantity in ("V", "policy", "solution") for want in wants):
        raise Doubt(f"It is not clear what {missing[0]} does.")
    if len(described) > 2 and not offered and any(want.quantity == "solution" for want in wants) and model.plans:
        raise Doubt("It is not clear which two choices are to be compared.")
    if UNNAMED_RIVALS[0] in described and any(want.quantity != "solution" for want in wants):
        raise Doubt("It is not clear what the two choices are called.")
    if not model.has_choice and any(want.quantity == "policy" for want in wants):
        raise Doubt("No state has more than one action that is described.")


def _check_fees(model: Model, wants: list[Want], names: Names) -> None:
    """The "Bait" of "Fishing earns 10. Bait costs 2" may be no action, but a cost of the one that is asked about."""
    described = {row.action for row in model.facts.rows if row.next or row.is_outcome}
    for row in model.outcomes[1:] if all(want.actions for want in wants) else ():
        if row.action not in described and names.is_passing(row.action) and sympy.S(row.reward or 0).is_negative:
            raise Doubt(f"It is not clear whether {row.action} is an action, or a cost of another.")


def _check_calls(piece: Piece, model: Model, wants: list[Want]) -> None:
    """A Q(A, go) that is neither given nor asked for may be a request that was missed, or a blank: Q(A, go) = ___."""
    is_best = not model.outcomes and any(want.quantity in ("V", "policy") for want in wants)
    for tokens in (each.tokens for passage in piece.scope for each in passage.sentences if not each.is_request):
        for at, call in enumerate(tokens):
            if call.kind == "call" and letter_of(call) == "Q" and not call.use:
                is_missed = call.names[-1] in model.actions - {"a"} and not piece.scope[1:] and wants[0].quantity != "Q"
                if is_missed or (is_best and word_at(tokens, at + 1) == "="):
                    raise Doubt(f"It is not clear whether {call.text} is given or asked for.")


def _policy(model: Model, names: Names) -> Policy:
    scenery = {name for name in names.weak - set(model.acting) if name[1:] or model.acting == [HERE]}
    policy = {ANY if state in scenery else state: conduct for state, conduct in model.policy.items()}
    for state, conduct in policy.items():
        actions = model.actions_in(model.acting[0] if state == ANY else state)
        unlisted = [action for action in actions if action not in conduct]
        if isinstance(conduct, dict) and len(unlisted) == 1 and (rest := 1 - sum(conduct.values(), sympy.S.Zero)) != 0:
            policy[state] = conduct | {unlisted[0]: rest}
    if list(policy) == [ANY] and policy[ANY] in ("uniform", "epsilon-greedy"):
        return str(policy[ANY])
    return {model.acting[0]: policy[ANY]} if list(policy) == [ANY] and not model.acting[1:] else policy


def _as_costs(piece: Piece, model: Model) -> dict[str, Any]:
    """Costs that are to be minimised keep their own sign."""
    words = tagged(scope_tokens(piece), "minimise", "cost", "prize")
    is_said = model.facts.Q and not model.outcomes and tagged(words, "lower-is-better")
    if not (is_said or (tagged(words, "minimise") and tagged(words, "cost"))) or tagged(words, "prize") or model.plans:
        return {}
    costs = [-row.reward for row in model.outcomes if row.reward is not None]
    numbers = [*model.facts.V.values(), *model.facts.Q.values(), *costs]
    if len(costs) < len(model.outcomes) or not all(number.is_nonnegative for number in numbers):
        return {}
    take(words, "costs, to be minimised")
    return {"minimise": True, "model": [changed(row, reward=x) for row, x in zip(model.outcomes, costs, strict=True)]}


def _asks(piece: Piece, want: Want, model: Model, method: Method, names: Names) -> list[Ask]:
    """One for each state and action named. An `s` or an `a` that the model lacks stands for all."""
    described = model.actions
    states = [state for state in want.states if state != "s" or state in model.acting]
    actions = [action for action in want.actions if action != "a" or action in described]
    quantity, landing = want.quantity, [*filter(None, [want.index])]
    if quantity == "solution":
        return [Ask.to_find(quantity, *landing, **method.how(want))]
    if quantity == "V" and model.plans and (actions or want.is_of_each) and model.home not in names.states:
        quantity = "return"
    if quantity == "return":
        path = [names(token) for token in tagged(piece.own.tokens, STATE)] if piece.scope[1:] else want.states
        if want.step or landing not in ([], ["0"]):
            raise Doubt("It is not clear which rewards are to be counted.")
        if model.plans and not (actions or want.is_of_each or says(piece.own.tokens, "returns", "each", "both")):
            raise Doubt("It is not clear whose return is asked for.")
        if model.plans:
            return [Ask.to_find(quantity, action) for action in actions] or [Ask.to_find(quantity)]
        if path[1:] and not want.is_expected:
            return [Ask.to_find(quantity, rewards=_path_rewards(piece, path, model))]
        is_sure = not (model.has_choice or want.is_expected or any(row.chance for row in model.outcomes))
        quantity, landing = "V" if (states or piece.own.has("state-noun")) and not is_sure else quantity, []
    if quantity in ("V", "return") and (actions or want.is_of_each):
        quantity = "Q"
    is_placed = bool(states) or model.home in set(names.states) - names.weak
    if quantity == "mean" and is_placed and len(described) == 1:
        actions = actions or list(described)  # the reward of the one action in a named state is R(state, action)
    if quantity == "mean" and not model.acting[1:] and not (is_placed and actions):
        return [Ask.to_find(quantity, action) for action in actions] or [Ask.to_find(quantity)]
    if quantity == "mean" and model.acting[1:] and not (described or any(row.next for row in model.outcomes)):
        raise Doubt("Nothing leads from one of these to another, so it is not clear that they are states.")
    if quantity == "P" and not landing:
        if not states or model.acting == [HERE]:
            raise Doubt("It is not clear which probability is asked for.")
        states, landing = states[:-1], states[-1:]
        actions = actions or (list(described) if len(described) == 1 else [])
    if actions or landing:
        able = [state for state in model.acting if not actions or set(actions) & set(model.actions_in(state))]
        states = states or able
    is_entry = quantity in ("mean", "R", "P", "probability")
    how = {} if is_entry else method.how(replace(want, quantity=quantity))
    named = product(*filter(None, (states, actions, landing)))
    return [Ask.to_find("R" if quantity == "mean" else quantity, *of, **how) for of in named]


def _path_rewards(piece: Piece, path: list[str], model: Model) -> list[sympy.Expr]:
    """The rewards along a run of states. Whether the last state's own is one of them must be plain."""
    counts = [token for token in piece.own.tokens if token.has("spelt") and token.value == len(path)]
    if path[-1] not in model.terminal and not (piece.own.has("prize") and take(counts, "the number of rewards")):
        raise Doubt(f"It is not clear whether the reward of the last state, {path[-1]}, is part of the return.")
    rewards: list[sympy.Expr] = []
    for state, landing in zip(path, [*path[1:], None], strict=True):
        found = {row.reward for row in model.outcomes if row.state == state and landing in (None, row.next)}
        if state in model.terminal:
            found = {model.state_rewards[state]} if state in model.state_rewards else set()
        elif len(found) != 1 or None in found:
            raise Doubt(f"It is not clear what the move from {state} pays.")
        rewards += found
    return rewards
