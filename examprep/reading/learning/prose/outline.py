"""A second account of a story, by its outline: an estimate, what is then earned, and the estimates met on arriving.

It needs no names, so it reads stories whose nouns and verbs confuse the narration, and it checks those that do not.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from examprep.reading.facts.values.entries import BEST, EVERY, HERE, THERE, Entry, position
from examprep.reading.learning.facts import END, LOOP, Facts, Step, steps_in
from examprep.reading.learning.parts.heads import Wish
from examprep.reading.learning.prose.plain_names import GRAMMAR, QUANTITIES, TECHNICAL
from examprep.reading.sentences.paper import Doubt, Paper, Piece
from examprep.reading.sentences.spots import EDGE, Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, descend, stem

EARNED = ("reward", "cost", "no reward")
OTHER_SHAPES = ("mc", "importance", "ratio", "trace", "double-q", "model-based", "ahead", "on-the-way", "behaviour")
NO_NAMES = (*GRAMMAR, *QUANTITIES, *TECHNICAL, "method", "to", "from", "at", "other", "chooses", "takes", "payer")


@dataclass
class Outline:
    story: list[Spot]  # the stem's words, without its requests
    earned: list[Token]
    old: list[Entry]  # at most one
    later: list[Entry]
    told: Facts

    @cached_property
    def steps(self) -> list[Step]:
        return steps_in(self.told.story)

    def facts(self) -> Facts | None:
        rewards = self.told.columns.get("reward") or [step.reward for step in self.steps if step.reward is not None]
        count, later = len(rewards), self.later
        is_scattered = len({id(self._spot(each).tokens) for each in later}) > 1 and not self._labels
        if count != len(self.earned) or is_scattered or not self._is_in_order():
            return None
        steps = [Step(reward=reward) for reward in rewards]
        entries = [each if _is_by_symbol(each) else replace(each, state=HERE, action=None) for each in self.old]
        for each in filter(_is_by_symbol, self.old):
            steps[0].state, steps[0].action = each.state, each.action
        if count == 1 or len(later) == 1:
            row = self._row()
            entries += row + self._chances(row)
            steps[-1].next, steps[-1].next_action = THERE, self._next_action(row)
        elif len(later) == count and has(self._spot(later[0]).before(12), "onward", "next-state", "to"):
            entries += [replace(each, state=f"s{at}", action=None) for at, each in enumerate(later, 1)]
        is_all_placed = len(entries) >= len({each.place for each in self.told.entries})
        return Facts(entries=entries, story=[steps]) if is_all_placed else None

    def wishes(self, wishes: list[Wish], piece: Piece) -> list[Wish]:
        """Without their names, once it is sure that they speak of where the story starts."""
        start = {stem(each.name) for spot in self._until(self.earned[0]) for each in descend([spot.token])}
        start |= {stem(name) for each in self.old if each.symbol for name in each.symbol.names}
        elsewhere = {stem(each.name) for spot in self.story for each in descend([spot.token])} - start
        asked = descend(token for request in piece.requests for token in request.tokens)
        actions = {key[1] for wish in wishes for key in wish.keys} | {each.action for each in self.old}
        is_other = len(actions - {None, EVERY}) > 1 or any(w.is_whole or w.quantity == "policy" for w in wishes)
        if is_other or any(_is_free(word) and stem(word.name) in elsewhere for word in asked):
            raise Doubt("It is not clear whose value is asked for.")
        return [wish if wish.head.kind == "call" else replace(wish, keys=[]) for wish in wishes]

    def _spot(self, each: Entry) -> Spot:
        for spot in self.story:
            if spot.token.end > each.place:
                return spot
        raise Doubt("A value stands outside the story of the update.")

    def _until(self, token: Token) -> list[Spot]:
        return [spot for spot in self.story if spot.token.start < token.start]

    def _is_in_order(self) -> bool:
        """Whether the agent moves on between the estimates, and nothing says that they are the other way round."""
        start = min([self.earned[0].start, *(each.place for each in self.old)])
        moves = [s for s in self.story if start < s.token.start < self.later[0].place and _tells_arrival(s.token)]
        behind = [word for each in self.later for word in self._spot(each).clause]
        ahead = [word for each in self.old for word in self._spot(each).clause]
        if (
            not moves
            or has(behind, "formerly", "earlier", "initial")
            or has(ahead, "next-state", "next-action", "best")
        ):
            return False
        left = {_noun_after(spot) for spot in self._until(self.earned[-1]) if spot.token.has("from")}
        reached = {_noun_after(spot) for spot in moves if spot.token.has("to")}
        taken = {*(each.action for each in self.old), *(step.action for step in self.steps[:1])} - {None}
        is_swapped = _names_any(behind, left) or _names_any(ahead, reached) or any(e.state == THERE for e in self.old)
        return not is_swapped and len(taken) < 2

    @cached_property
    def _labels(self) -> list[str]:
        """The stem that tells each later estimate from the others: "9 for wait", "rest is worth 2"."""
        labels = []
        for each in self.later:
            spot = self._spot(each)
            words = spot.after(3) if says(spot.following, "for") else reversed(spot.before(8))
            labels.append(stem(each.action or "" if _is_by_symbol(each) else first(filter(_is_free, words)).text))
        return labels if len(set(labels) - {EDGE.text}) == len(labels) else []

    def _row(self) -> list[Entry]:
        actions = [each.action for each in self.later]
        if len(set(actions)) < len(actions) or (len(actions) > 1 and None in actions):
            actions = [position(at) for at in range(len(actions))]
        return [replace(each, state=THERE, action=action) for each, action in zip(self.later, actions, strict=True)]

    def _next_action(self, row: list[Entry]) -> str | None:
        deeds = {stem(s.token.text) for s in self.story if s.token.start > self.earned[-1].start and _is_deed(s)}
        chosen = [each.action for each, label in zip(row, self._labels, strict=False) if label in deeds]
        chosen = chosen or [each.action for each in row if has(self._spot(each).lead, "next-action", "pair")]
        if len(chosen) == 1 and chosen[0]:
            return chosen[0]
        told = self.steps[-1].next_action if self.steps and not chosen[1:] else None
        renamed = [new.action for old, new in zip(self.later, row, strict=True) if old.action == told]
        return renamed[0] if told and len(renamed) == 1 else told

    def _chances(self, row: list[Entry]) -> list[Entry]:
        """Each stands beside its value, or they come in the same order. The last may be left to "otherwise"."""
        chances = [each for each in self.told.entries if each.kind == "policy"]
        kinds = [each.kind for each in sorted(chances + row, key=lambda each: each.place)]
        words = [spot.token for spot in self.story if spot.token.start > self.earned[-1].start]
        is_paired = all(one != two for one, two in zip(kinds[::2], kinds[1::2], strict=False))
        clause = {stem(word.text) for each in chances for word in self._spot(each).clause}
        if len(chances) == 1 and len(row) == 2 and sum(label in clause for label in self._labels) == 1:
            row, is_paired = row if self._labels[0] in clause else row[::-1], True
        if not chances or not (is_paired or says(words, "these", "those", "respectively")):
            return []
        if len(chances) == len(row) - 1 and has((word for word in words if word.start > chances[-1].place), "other"):
            chances.append(replace(chances[-1], value=sympy.S.One - sum(each.value for each in chances)))
        pairs = zip(chances, row, strict=True) if len(chances) == len(row) else ()
        return [replace(chance, state=THERE, action=each.action) for chance, each in pairs]


def outline_of(paper: Paper, told: Facts) -> Outline | None:
    """Only where the stem tells one stretch of experience in words, which goes on, and no part adds a number to it."""
    story = [spot for line in paper.stem.sentences if not line.is_request for spot in spots(line.tokens)]
    tokens = [token for passage in paper.passages for token in passage.tokens]
    earned = [token for token in tokens if token.use in EARNED and (token.is_value or token.has("nothing"))]
    by_place = {each.place: each for each in told.entries if each.kind == "value"}
    values = [by_place[place] for place in sorted(by_place)]
    stops = told.is_complete or told.terminal or any(step.next in (END, LOOP) for step in steps_in(told.story))
    is_shared = len(told.entries) > len({each.place for each in told.entries}) and paper.stem.has("all")
    if not (earned and values and story) or is_shared or stops or told.episodes or told.numbers or told.doubt:
        return None
    looks_ahead = has(tokens, "return") or any("n-step" in (token.use or "") for token in tokens)
    if has(tokens, *OTHER_SHAPES) or paper.stem.sheets or (len(earned) > 1 and not looks_ahead):
        return None
    asked = {token.name for piece in paper.pieces for token in piece.own.tokens if token.use is None}
    old = [e for e in values if e.place < earned[0].start or (e.symbol and _is_by_symbol(e) and e.symbol.name in asked)]
    later = [each for each in values if each not in old and each.place > earned[-1].start]
    is_whole = len(old + later) == len(values) and max(values[-1].place, earned[-1].start) < story[-1].token.end
    is_general = any(each.state == EVERY or each.action == BEST for each in old) or EVERY in {e.state for e in later}
    if not (later and is_whole) or len(old) > 1 or is_general or len({e.state for e in later if _is_by_symbol(e)}) > 1:
        return None
    return Outline(story, earned, old, later, told)


def _is_by_symbol(each: Entry) -> bool:
    return each.symbol is not None and each.symbol.kind == "call"


def _is_free(word: Token) -> bool:
    """Whether it may be a name."""
    return word.kind == "word" and (not word.has(*NO_NAMES) or says(word, "rest")) and word.text not in ("Q", "V")


def _tells_arrival(word: Token) -> bool:
    return word.has("to", "next-state", "next-action", "onward") or says(word, "now")


def _noun_after(spot: Spot) -> str:
    word = first(word for word in spot.after(3) if not word.has("determiner", "state"))
    return stem(word.text) if _is_free(word) else ""


def _names_any(words: list[Token], nouns: set[str]) -> bool:
    return any(stem(word.name) in nouns for word in descend(words))


def _is_deed(word: Spot) -> bool:
    """As in "picks rest" and "she rests", but not "considers resting" or "would pick rest"."""
    is_verb = word.token.text.endswith(("s", "ed")) and not has(word.clause, "value")
    is_chosen = has(word.lead[-3:], "chooses", "takes", "does", "next-action", "continues")
    is_idle = has(word.lead, "considers", "negation", "habit", "greedy", "rather-than", "earlier")
    return (is_verb or is_chosen) and not is_idle and not says(word.lead, "would", "can", "may", "or")
