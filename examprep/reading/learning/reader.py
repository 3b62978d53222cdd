"""Reading questions on learning from experience: each part's method, requests, experience and estimates."""

from dataclasses import replace
from itertools import product
from typing import Any

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.problem.setup import given
from examprep.reading.learning import counts
from examprep.reading.learning.asking import asks_for
from examprep.reading.learning.choosing import Chooser, Method
from examprep.reading.learning.experience import copied
from examprep.reading.learning.facts import Facts, Step
from examprep.reading.learning.filling import fields_of, scene_of
from examprep.reading.learning.gathering import gather, speaks_of_actions
from examprep.reading.learning.hints import link_parameters
from examprep.reading.learning.history import History, history_of, told
from examprep.reading.learning.moments import moments
from examprep.reading.learning.references import referred
from examprep.reading.learning.requests import UPDATE, Wish, asks_for_outcome, is_for_numbers, wishes_of
from examprep.reading.paper import Doubt, Paper, Passage, Piece
from examprep.reading.parameters import Parameters
from examprep.reading.tokens import take
from examprep.reading.values.names import Names


BLANKS = ("these", "below", "following", "blanks", "those")


class Reader:
    def __init__(self, paper: Paper) -> None:
        self.referred = {piece: referred(piece) for piece in paper.pieces}
        self.on_actions = speaks_of_actions(paper)
        self.chooser = Chooser(paper, self.referred, self.on_actions)
        link_parameters(paper)
        self.parameters = Parameters(paper)
        self.names = Names(paper)
        self.facts = gather(paper, self.names, self.on_actions)
        self.wishes = {passage: self._wishes_in(passage) for passage in paper.passages}
        self.asked: dict[Piece, list[Wish]] = {}
        self.is_lost = False  # whether a part with experience of its own could not be read
        self.done: dict[Piece, tuple[History, Part]] = {}

    def part(self, piece: Piece) -> Part:
        wishes = self.asked[piece] = self._wishes_for(piece)
        if not wishes or self._is_plain_return(piece, wishes):
            self.is_lost |= self._brings_experience(piece)
            return Part()
        try:
            return self._part(piece, wishes)
        except Doubt as doubt:
            self.is_lost |= self._brings_experience(piece)
            return Part(ask="Q" if self.on_actions else "V", doubts=[str(doubt)])

    def _is_plain_return(self, piece: Piece, wishes: list[Wish]) -> bool:
        """The return of a bare list of rewards, or of one that is told in words, is for planning."""
        is_learning = any(named.asked or named.told for named in self.chooser.named.values())
        has_episode = any(isinstance(facts := self.facts[passage], Facts) and (facts.episodes or sum(bool(step.state) for steps in facts.story for step in steps) > 1) for passage in piece.scope)
        return all(wish.quantity == "return" and not wish.n for wish in wishes) and not is_learning and not has_episode

    def _brings_experience(self, piece: Piece) -> bool:
        facts = self.facts[piece.own]
        return isinstance(facts, Doubt) or not facts.is_scenery

    def _part(self, piece: Piece, wishes: list[Wish]) -> Part:
        if self.is_lost and not piece.own.has("restarts"):
            raise Doubt("This part may go on from an earlier one, which could not be read.")
        base = self.parameters.applied(Part(ask="V"), piece)
        if (source := self.referred[piece]) in self.done:  # what it does not change is as in the part that it names
            base = changed(base, **{name: value for name, value in given(self.done[source][1]).items() if not any(t.has({"lam": "lambda"}.get(name, name), "undiscounted") and t.use for t in piece.own.tokens)})
        cases = [given(ask) for ask in base.asks]
        history = self._history(piece, base)
        asks: list[Ask] = []
        for method, case in product(self.chooser.methods(piece), cases):
            asks += self._asks(piece, wishes, method, history, given(base) | case)
        self.done[piece] = history, base
        return _with_common_data(asks)

    def _wishes_in(self, passage: Passage) -> list[Wish]:
        requests = [sentence for sentence in passage.sentences if sentence.is_request and is_for_numbers(sentence)]
        found = [wish for request in requests for wish in wishes_of(request, self.names)]
        if not found and not passage.section.children and all(map(is_for_numbers, (s for s in passage.sentences if s.is_request))) and not any(map(asks_for_outcome, requests)):
            idle = [line for line in passage.sentences if not line.is_request and not any(t.use and t.is_value for t in line.tokens) and line.has("wh", "ask", "wanted")]
            found = [wish for line in idle[-1:] for wish in wishes_of(line, self.names)]
        exact = {wish.quantity for wish in found if wish.head and wish.head.kind == "call"}
        for request in requests if exact else ():
            if any(token.text in BLANKS for token in request.tokens):
                take(request.tagged("wh"), "the blanks")
        vague = [wish for wish in found if exact and not (wish.keys or wish.of or wish.is_whole) and wish.quantity in (*exact, "value") and wish.head and wish.head.kind != "call" and not any(wish.head in r.tokens and any(t.kind == "call" and t.use == "what is asked" for t in r.tokens) for r in requests)]
        return [wish for wish in found if wish.quantity != UPDATE and wish not in vague] or found

    def _wishes_for(self, piece: Piece) -> list[Wish]:
        """Its own; or those of the words that lead into it, of the part that it repeats, or the update as such."""
        requests = [request for request in piece.requests if is_for_numbers(request)]
        own = self.wishes[piece.own]
        if own or not requests:
            return own
        lead = next(filter(None, (self.wishes[passage] for passage in reversed(piece.scope[:-1]))), [])
        earlier = self.asked.get(self.referred[piece] or piece.earlier[-1], []) if piece.earlier else []
        facts = self.facts[piece.own]
        has_steps = isinstance(facts, Facts) and any(step.state or step.reward is not None for steps in facts.story + facts.episodes for step in steps)
        strange = [t for r in requests for t in r.tokens if t.kind == "word" and not t.tags and not t.use and len(t.base) > 2]
        changes = any(token.use or token.kind in ("ordinal", "label") or token.has("method") for request in requests for token in request.tokens) or (not strange and any(t.text in ("they", "them", "it") or t.has("same") for r in requests for t in r.tokens))
        if len(strange) < 3 and changes and (lead or (earlier and not has_steps and not (earlier[0].quantity != "value" and piece.own.has("update") and not piece.own.has("same")))):
            return lead or earlier
        if any(map(asks_for_outcome, requests)) or (len(strange) < 2 and piece.own.has("method")):
            return [Wish(UPDATE)]
        if not any(request.end == "?" or request.has("ask", "wh") for request in requests) or not strange:
            following = [each for each in piece.scope[:-1] if any(s.is_request and asks_for_outcome(s) for s in each.sentences)]
            return [Wish(UPDATE)] if following and changes else []
        return []

    def _facts(self, passage: Passage) -> Facts:
        facts = self.facts[passage]
        if isinstance(facts, Doubt):
            raise facts
        return facts

    def _history(self, piece: Piece, base: Part) -> History:
        around = [facts for passage in reversed(piece.scope[:-1]) if (facts := self._facts(passage)).has_experience]
        around = [facts for facts in around if not facts.is_scenery] or around
        outer = told(around[0]) if around else History()
        source = self.referred[piece] or next(reversed(self.done), None)
        previous, part = self.done.get(source or piece, (None, base))
        if previous:
            previous = replace(previous, episodes=copied(previous.episodes))
        history = history_of(piece.own, self._facts(piece.own), outer, previous)
        if previous and history.known > previous.known - 1 and history.known and part.alpha != base.alpha and self._facts(piece.own).has_experience:
            for step in [step for episode in history.episodes for step in episode][: history.known]:
                step.alpha = part.alpha if step.alpha is None else step.alpha
        if history.known and part.gamma != base.gamma and part.gamma is not None:
            raise Doubt("The discount factor changes while the learning goes on.")
        return history

    def _asks(self, piece: Piece, wishes: list[Wish], method: Method, history: History, parameters: dict[str, Any]) -> list[Ask]:
        scope = [self._facts(passage) for passage in piece.scope]
        earlier = [facts for other in piece.earlier if isinstance(facts := self.facts[other.own], Facts)]
        scene = scene_of(piece, scope, earlier, history, wishes, method, self.names, self.on_actions)
        if history.is_own and len(scene.steps) == sum(map(len, history.episodes)):
            history.episodes = copied(scene.episodes)
        fields = fields_of(piece, scene, scope, history, method, parameters)
        fields["first_time"] = first_time = _first_time(piece, fields.get("first_time"), wishes, len(scene.steps))
        fields["first_time"] = first_time or None
        if fields.get("returns"):
            kept = counts.selected(piece.scope, [[Step(reward=each)] for each in fields["returns"]]) if not fields.get("ratios") else None
            fields["returns"] = [episode[0].reward for episode in kept] if kept else fields["returns"]
        times = counts.repeats(piece.scope, scene.episodes) if scene.episodes and not history.known else 1
        episodes = copied(counts.selected(piece.scope, scene.episodes) * times)
        if any(facts.is_tally for facts in scope) and method.name not in (None, "model-based"):
            raise Doubt("Counts do not give the order of the steps, which this method needs.")
        can_repeat = any(passage.has("again") for passage in piece.scope)
        asks = []
        for moment in moments(piece.scope, episodes, first_time, can_repeat, history.known):
            for wish in wishes:
                asks += asks_for(wish, scene, episodes, moment, history.known, method, fields)
        sizes = _sizes(fields, asks, self.names, scene.terminal)
        sizes["episode"] |= {len(history.columns.get("return", ()))}
        for passage in piece.scope:
            for listed in (scene.episodes, episodes, [[step for e in episodes for step in e][history.known :]]):
                counts.check(passage, listed, sizes, first_time)
        return asks


def _first_time(piece: Piece, stated: int | None, wishes: list[Wish], steps: int) -> int:
    """The time of the first step: as the data label it, or as the requests show it."""
    labels = [c.value for p in piece.scope for c in counts.counts_in(p) if c.is_place and c.token.kind != "ordinal" and c.unit in ("step", "time", "update") and not c.sentence.is_request]
    if stated is not None or (steps > 1 and len(set(labels)) >= steps):
        return min(labels) if stated is None else stated
    times = [wish.time for wish in wishes if wish.time is not None and wish.quantity == "td_error"]
    has_zero = any(token.sub == "0" or (token.kind == "label" and token.value == 0) for passage in piece.scope for token in passage.tokens) or any(t.sub == "0" for other in piece.earlier for t in other.own.tokens)
    if steps > 1 and times and not has_zero and not any(t.base == "R" and t.sub == "1" for p in piece.scope for t in p.tokens):
        if max(times) != steps:
            raise Doubt("It is not clear whether the steps are counted from 0 or from 1.")
        return 1
    return 0


def _sizes(fields: dict[str, Any], asks: list[Ask], names: Names, terminal: list[str]) -> dict[str, set[int]]:
    """What each kind of count may come to."""
    states = len([state for state in names.all("state") if state not in terminal and state.casefold() not in ("terminal", "end")])
    rows = {len(row) for row in (fields.get("Q") or {}).values()} | {len(fields.get("actions") or names.all("action"))}
    entries = {len(asks), states, *rows, *(states * row for row in rows)}
    returns = {len(fields.get("returns") or fields.get("n_step_returns") or ())}
    horizon = {fields.get("n") or 0}
    return {"state": {min(states, 1)}, "pass": {len(asks[0].episodes[0])} if asks and asks[0].episodes and asks[0].method == "model-based" else set(), "action": rows, "value": entries, "trace": entries, "pair": entries, "return": returns, "episode": returns, "visit": returns, "step": returns | horizon, "update": returns, "reward": horizon}


def _with_common_data(asks: list[Ask]) -> Part:
    """What all the asks share goes to the part."""
    asks = [ask for at, ask in enumerate(asks) if ask not in asks[:at]]
    shared = {key: value for key, value in (given(asks[0]) if asks else {}).items() if all(getattr(ask, key) == value for ask in asks)}
    own = [changed(ask, **dict.fromkeys(shared)) for ask in asks]
    return Part(ask=[ask if given(ask) else ask.find for ask in own], **shared)
