"""How a part is to be worked: by one backup, by sweeps, or exactly."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any

from examprep.reading.planning.facts import Facts
from examprep.reading.planning.model import Model
from examprep.reading.planning.sweeps import Sweeps
from examprep.reading.planning.syntax import STATE
from examprep.reading.planning.wants import ASKED, Want
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Passage, Piece, Sentence
from examprep.reading.sentences.spots import says

How = dict[str, Any]  # fields of a setup

_NEXT_POLICY = re.compile(r"(?:π|pi)[_^{]*([1-9'])")
_BACKUPS = ("system", "sweep", "method", "evaluation", "lookahead", "guess", "policy", "anew")
_CHOICES = ("best", "improved", "prefers", "method", "attains")


def _backs_up_one(request: Sentence) -> bool:
    """As in "back up A twice" and "do two backups of A"."""
    pairs = pairwise(word for word in request.tokens if word.text != "of")
    return len(request.tagged(STATE)) == 1 and any(verb.has("backup") and name.has(STATE) for verb, name in pairs)


def _policy_names(lines: list[Sentence]) -> set[str]:
    return {found[1] for line in lines for token in line.tokens if (found := _NEXT_POLICY.search(token.text))}


@dataclass
class Method:
    piece: Piece
    model: Model
    own_facts: Facts
    sweeps: dict[Passage, Sweeps | None]
    swept: dict[Piece, int]  # the sweeps that each part has reached, which this adds to

    def how(self, want: Want) -> How:
        if want.quantity == "policy" and self._is_within_sweep():
            return self._before_last_sweep()
        own, count = self.piece.own, self._count(want)
        is_iterated = self.piece.has("policy-iteration") and not own.has("evaluation")
        if count is None and is_iterated and own.has("converged"):
            return {"method": "optimal"}
        if count is not None and is_iterated and self.model.is_whole and (self.sweeps[own] or not self.model.policy):
            return {"method": "policy-iteration", "sweeps": count}
        if count and count > 1 and self.model.acting[1:] and any(map(_backs_up_one, self.piece.requests)):
            raise Doubt("It is not clear whether every state is backed up, or only the one that is named.")
        if count is not None and (own.has("sweep") or not self.piece.has("policy-iteration")):
            return {"method": self._sweeping(want), "sweeps": count}
        if own.has("improved") and not (self.model.policy or self.model.facts.V or self.model.table):
            raise Doubt("The policy to be improved is not clear.")
        found = self._improvement(want) if want.quantity == "policy" else self._after_improvement(want)
        return found or self._without_sweeps(want)

    def _improvement(self, want: Want) -> How | None:
        """An action is asked for where a policy is given: its own, a better one, or the best?"""
        if not self.model.policy:
            return None
        is_preferred = self.piece.has("prefers") and not any(request.has("policy") for request in self.piece.requests)
        if not (is_preferred or self.piece.has("best", "improved", "method", "attains")):
            raise Doubt("It is not clear whether the given policy's action is asked for, or the best one.")
        is_step = self.piece.has("improved", "policy-iteration") and not want.is_optimal
        is_improving = is_step or self.piece.own.has("improved", "greedy")
        return {"method": "improvement"} if is_improving and not self.model.table else None

    def _after_improvement(self, want: Want) -> How | None:
        is_new = want.is_of_new_policy or self._names_new_policy()
        if is_new and want.quantity == "V" and self.model.policy and self.model.is_whole:
            return {"method": "policy-iteration", "sweeps": 2}  # whose second round evaluates it
        asked = [token for request in self.piece.requests for token in request.tokens]
        if is_new or (want.quantity == "V" and says(asked, "after") and any("improve" in each.text for each in asked)):
            raise Doubt("It is not clear whether the values are those before the policy is improved, or after.")
        return None

    def _names_new_policy(self) -> bool:
        """After an improvement, "π_1" and "this policy" are its result, unless that name was known before it."""
        passages = [*self.piece.scope[:-1], *(other.own for other in self.piece.earlier), self.piece.own]
        lines = [line for each in passages for line in each.sentences if line not in self.piece.requests]
        before = list(takewhile(lambda line: line.is_title or not line.has("improved", "greedy"), lines))
        if before == lines or not self.model.policy or (self.own_facts.policy and self.piece.scope[1:]):
            return False
        pairs = [pair for request in self.piece.requests for pair in pairwise(request.tokens)]
        is_pointed = any(says(word, "this", "that", "resulting") and noun.has("policy") for word, noun in pairs)
        is_recalled = any(noun.has("policy") and says(word, "from", "obtained", "found") for noun, word in pairs)
        follows = any(other.own.has("improved") for other in self.piece.earlier[-1:])
        return (follows and (is_pointed or is_recalled)) or bool(
            _policy_names(self.piece.requests) - _policy_names(before)
        )

    def _is_within_sweep(self) -> bool:
        """As in "which action attains the maximum during that sweep?"."""
        piece = self.piece
        is_swept = self.sweeps[piece.own] or (piece.earlier and piece.earlier[-1] in self.swept)
        is_attained = any(each.has("attains") and says(each.tokens, "max", "maximum") for each in piece.requests)
        if piece.own.has("to-go") or (
            is_swept and is_attained and not says(piece.own.tokens, "after", "now", "optimal")
        ):
            return True
        return any(
            says(link, "in", "during") and says(pointer, "that", "this") and noun.has("sweep")
            for tokens in (request.tokens for request in piece.requests)
            for link, pointer, noun in zip(tokens, tokens[1:], tokens[2:], strict=False)
        )

    def _before_last_sweep(self) -> How:
        """A sweep chooses by the values that it starts from."""
        count = self.swept.get(self.piece.earlier[-1]) if self.piece.earlier else None
        count = self._count(Want("V")) if self.sweeps[self.piece.own] or count is None else count
        if count is None or self.model.policy or self.piece.has("in-place"):
            raise Doubt("It is not clear by which values the action is chosen.")
        return {"method": "value-iteration", "sweeps": count - 1} if count > 1 else {"method": "backup"}

    def _count(self, want: Want) -> int | None:
        """How many sweeps lie between the given values and those asked for."""
        piece, given = self.piece, self.model.facts.sweep
        told = next(filter(None, (self.sweeps[passage] for passage in reversed(piece.scope))), None)
        before = self.swept.get(piece.earlier[-1]) if piece.earlier and not self.own_facts.V else None
        count: int | None
        if want.sweep is not None and want.quantity != "policy":
            count = want.sweep - given
        elif want.sweep is not None and not want.is_symbol:
            count = want.sweep - given or None
        elif told and (self.sweeps[piece.own] or not (piece.own.has("exact") or (want.is_symbol and want.is_optimal))):
            if told.is_after and not (told.is_more or told.is_total) and 0 < given < told.count:
                raise Doubt(f"It is not clear whether the {told.count} sweeps include those that were already done.")
            if told.is_more and before is None and self.swept.keys() - {piece} and not self.own_facts.V:
                raise Doubt("It is not clear how many sweeps have been done already.")
            count = told.count + (before or 0) * told.is_more - given * told.is_total
        else:
            goes_on = (want.quantity in ("policy", "Q") and not want.is_optimal) or piece.own.has("greedy")
            count = before if goes_on else None
        if want.quantity == "policy" and not self.model.is_whole and count == 1:
            return None  # only the given values can be acted on
        if count is not None:
            self.swept[piece] = count
        return count

    def is_best(self, want: Want) -> bool:
        """Whether the part itself asks for optimal values."""
        own = self.piece.own
        if own.has("value-iteration") and not (self.own_facts.policy or want.is_of_policy):
            return True
        is_of_policy = want.is_of_policy or (self.model.policy and own.has("policy") and not own.has("greedy"))
        says_best = any(each.has("best") for each in (self.piece.requests if self.model.policy else own.sentences))
        asked = [token for each in self.piece.requests for token in each.tokens if token.use == ASKED]
        is_shared = self.model.policy and asked[1:] and tagged(asked, "action-noun", "wh", *_CHOICES)
        return want.is_optimal or (says_best and not is_of_policy and not is_shared)

    def _sweeping(self, want: Want) -> str:
        piece, has_policy = self.piece, bool(self.model.policy)
        earlier = [other.own for other in reversed(piece.earlier) if other in self.swept]
        passages = [piece.own, *earlier, *piece.scope[::-1]]
        named = next((each for each in passages if each.has("value-iteration", "evaluation")), piece.own)
        is_best = self.piece.has("best") and not named.has("evaluation") and (self.is_best(want) or not has_policy)
        if self.model.has_choice and (named.has("value-iteration") or is_best):
            return "value-iteration"
        is_indexed = (want.sweep is not None or self.piece.has("to-go")) and not self.piece.has("evaluation")
        is_indexed &= want.quantity == "policy" or not any(each.has("policy") for each in piece.scope)
        if self.model.has_choice and not has_policy and is_indexed:
            return "value-iteration"  # V_k with no policy to evaluate
        if self.model.has_choice and not has_policy:
            raise Doubt("It is not clear whether the sweeps are of value iteration or of a policy's evaluation.")
        return "evaluation"

    def _check_one_backup(self, want: Want) -> None:
        """A sweep is never worked as something else, and a single step that was seen is no model."""
        model, own = self.model, self.piece.own
        is_asked = any(each.has("backup") and says(each.tokens, "after") for each in self.piece.requests)
        unvalued = [row.next for row in model.outcomes if row.next in model.acting and row.next not in model.facts.V]
        if own.has("in-place") or (is_asked and unvalued and not own.has("exact", "improved")):
            raise Doubt("The number of sweeps, or the values that they start from, are not clear.")
        is_given = want.quantity == "V" and any(state in model.facts.V for state in model.acting)
        is_given &= not want.states or any(state in model.facts.V for state in want.states)
        if is_given and not (self.piece.has(*_BACKUPS) or self.is_best(want)):
            raise Doubt("The value that is asked for is also given, and it is not clear how it is to be worked anew.")
        is_model = self.piece.has("system", "backup", "method", "evaluation", "lookahead", "sure", "chance")
        if is_given and len(model.outcomes) == 1 and not is_model:
            raise Doubt("It is not clear whether this is a backup, or a step to learn from with a step size.")

    def _without_sweeps(self, want: Want) -> How:
        model, facts = self.model, self.model.facts
        letter = None if self.piece.own.has("policy") else "U"  # a utility, which is optimal
        has_stars = any("*" in token.sup or token.base == letter for each in self.piece.scope for token in each.tokens)
        is_best = self.is_best(want) or want.quantity in ("policy", "solution")
        is_best |= not model.policy and (has_stars or self.piece.has("value-iteration", "best"))
        if model.is_whole and self._wants_limit(want) and (facts.initial is not None or self._are_guesses()):
            return {"estimated": True, "method": "optimal" if is_best and model.has_choice else "evaluation"}
        self._check_one_backup(want)
        if model.table or any(state in facts.V for state in model.acting):
            takes_maximum = want.quantity == "V" or (want.quantity == "Q" and model.table and model.outcomes)
            return {"method": "backup", "policy": "greedy"} if is_best and takes_maximum else {"method": "backup"}
        if facts.initial is not None:
            raise Doubt("The number of sweeps is not clear.")
        if is_best and model.has_choice:
            return {"method": "optimal"}
        return {"method": "evaluation"} if model.policy else {}

    def _wants_limit(self, want: Want) -> bool:
        own = self.piece.own
        if self.own_facts.V:
            return own.has("exact") and want.quantity != "policy"
        return own.has("exact") or (want.is_optimal and not own.has("greedy", "lookahead"))

    def _are_guesses(self) -> bool:
        """Whether every state has a value that is only where an iteration starts."""
        passages = self.piece.passages_so_far
        calls = [token for each in passages for token in each.tokens if token.kind == "call"]
        is_said = self.swept or self.piece.has("sweep", "value-iteration", "guess") or self.model.facts.sweep
        are_optimal = any("*" in call.sup and call.use == "a state's value" for call in calls)
        return bool(is_said) and not are_optimal and all(state in self.model.facts.V for state in self.model.acting)
