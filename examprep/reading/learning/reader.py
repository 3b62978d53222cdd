"""Reading questions on learning from experience: each part's method, requests, experience and estimates."""

from collections import Counter
from dataclasses import replace
from itertools import product

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.problem.setup import given
from examprep.reading.facts.parameters import FIELDS, Parameters
from examprep.reading.facts.values.names import SORTS, Names
from examprep.reading.learning.counts import UNITS, check_counts
from examprep.reading.learning.facts import Episode, Facts, Step, copied, has_rewards, steps_in
from examprep.reading.learning.gathering import Gatherer, speaks_of_actions
from examprep.reading.learning.parts.choosing import AVERAGES, Chooser, Method
from examprep.reading.learning.parts.heads import UPDATE, Wish
from examprep.reading.learning.parts.history import History, check_follows, history_of, keep_earlier_settings, told
from examprep.reading.learning.parts.methods import WITH_TRACES
from examprep.reading.learning.parts.moments import Clock, first_time
from examprep.reading.learning.parts.qualifiers import check_requests
from examprep.reading.learning.parts.repeats import repeated, selected
from examprep.reading.learning.parts.wishes import Wishes
from examprep.reading.learning.problem.asks import Asker
from examprep.reading.learning.problem.fields import Fields, fields_of
from examprep.reading.learning.problem.scene import Scene, ahead
from examprep.reading.learning.problem.staging import check_consistent, merged, staged
from examprep.reading.learning.prose.guards import take_background
from examprep.reading.learning.prose.mending import mend_labels, mend_numbers, open_calls
from examprep.reading.sentences.paper import Doubt, Paper, Piece
from examprep.reading.sentences.references import cited
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.tokens import take

LETTERS = ("G", "e", "w", "T̂", "P̂", "←", "+=")
SIGNS = ("method", "alpha", "lambda", "update", "td-error", "target", "ratio", "trace", "best-action", "learning-sign")


def _may_be_ours(paper: Paper) -> bool:
    """Whether anything speaks of learning or of experience."""
    tokens = (token for passage in paper.passages for token in passage.tokens)
    return any(token.has(*SIGNS) or (token.base or token.text) in LETTERS or len(token.items) > 2 for token in tokens)


class Reader:
    def __init__(self, paper: Paper) -> None:
        if not _may_be_ours(paper):
            raise Doubt("It is not clear what is asked for.")
        self.facts = {passage: Facts() for passage in paper.passages}
        self.referred = {piece: next(reversed(cited(piece).values()), None) for piece in paper.pieces}
        take((label for piece in paper.pieces for label in cited(piece)), "an earlier part")
        self.on_actions = speaks_of_actions(paper)
        for line in (line for passage in paper.passages for line in passage.sentences):
            open_calls(line)
        mend_labels(paper)
        self.chooser = Chooser(paper, self.referred, self.on_actions)
        mend_numbers(paper)
        self.parameters = Parameters(paper)
        self.names = Names(paper)
        Gatherer(paper, self.facts, self.names, self.on_actions).gather()
        self.wishes = Wishes(self.facts, self.names)
        self.done: dict[Piece, tuple[History, Fields]] = {}  # each part's experience and parameters

    def part(self, piece: Piece) -> Part:
        try:
            wishes = self.wishes.of(piece, self.referred[piece])
            part = self._part(piece, wishes) if wishes and not self._is_for_planning(piece, wishes) else Part()
            _check_visited(part, piece, not any(self.facts[passage].episodes for passage in piece.scope))
        except Doubt as doubt:
            return Part(ask="Q" if self.on_actions else "V", doubts=[str(doubt)])
        return part

    def _is_for_planning(self, piece: Piece, wishes: list[Wish]) -> bool:
        """With no method named: a plain return, values without any experience, or outcomes told with their chances."""
        scope = [self.facts[passage] for passage in piece.passages_so_far]
        if self.chooser.names_any or any(step.is_named for facts in scope for step in steps_in(facts.episodes)):
            return False
        quantities = {wish.quantity for wish in wishes if not wish.n}
        told = [(step.state, step.action, step.next) for facts in scope for step in steps_in(facts.story)]
        if quantities <= {"P", "R"} and any(all(step) and told.count(step) > 1 for step in told):
            return False  # a log may repeat a step, and a model never does
        is_episode = any(sum(bool(step.state) for step in steps_in(facts.story)) > 1 for facts in scope)
        is_idle = all(facts.is_scenery and not facts.numbers for facts in scope)
        is_for_values = bool(quantities) and quantities <= {"value", "policy", "probability", UPDATE}
        rows = [each.state for facts in scope for each in facts.entries if each.action]
        is_lookup = quantities == {"policy"} and rows and all(self.names.knows("state", row) for row in rows)
        is_plain_return = quantities == {"return"} and not is_episode
        return bool(quantities & {"P", "R"}) or (is_for_values and is_idle and not is_lookup) or is_plain_return

    def _part(self, piece: Piece, wishes: list[Wish]) -> Part:
        for doubt in filter(None, (self.facts[passage].doubt for passage in piece.scope)):
            raise Doubt(doubt)
        methods, (parameters, cases) = self.chooser.methods(piece), self._parameters(piece)
        rules = [_rule(method) for method in methods if any(wish.quantity == "rule" for wish in wishes)]
        wishes = [wish for wish in wishes if wish.quantity != "rule"]
        if not wishes and not any(says(request.tokens, "apply", "use", "compute") for request in piece.requests):
            return _with_common_data(rules)
        wishes = wishes or [Wish(UPDATE)]
        previous, earlier = self.done.get(self.referred[piece] or next(reversed(self.done), piece), (None, parameters))
        history = self._history(piece, previous)
        own = self.facts[piece.own]
        has_data = own.has_experience or own.entries or own.terminal
        is_varied = bool(has_data or earlier != parameters or self.chooser.named[piece.own].asked)
        asks: list[Ask] = []
        for method, case in product(methods, cases):
            scene, fields = self._stage(piece, wishes, method, history, parameters | case)
            settled = repeated(piece, replace(history, episodes=scene.episodes), is_varied, method.name in AVERAGES)
            if previous and settled.known > previous.known:
                keep_earlier_settings(settled, earlier, parameters)
            if previous and scene.wants_values:
                check_follows(piece, own, previous, history, settled, method.name)
            asks += _asks(piece, wishes, scene, settled, fields)
        self._take_background(piece)
        check_requests(piece)
        is_model = all(ask.method == "model-based" for ask in asks)  # which leaves no values to go on from
        kept = settled if settled.is_own else history
        has_learnt = "alpha" in fields or scene.wants_values
        lengths = {sum(map(len, ask.episodes)) for ask in asks if ask.episodes and scene.wants_values}
        is_partial = bool(lengths - {len(steps_in(settled.episodes))})
        kept = replace(kept, is_model=is_model, has_learnt=has_learnt, is_partial=is_partial, method=method.name)
        self.done[piece] = kept, parameters
        return Part(ask=[*rules, *asks]) if rules else _with_common_data(asks)

    def _take_background(self, piece: Piece) -> None:
        """Where a section lists whole steps, what the question says before it of the world is not needed."""
        for depth, passage in enumerate(piece.scope[:-1]):
            steps = steps_in(self.facts[passage].episodes)
            if steps and all(step.reward is not None and step.state and step.next for step in steps):
                for outer in piece.scope[:depth]:
                    take_background(outer)

    def _parameters(self, piece: Piece) -> tuple[Fields, list[Fields]]:
        """Those that hold throughout the part, and each case. What it leaves open is as in the part that it names."""
        part = self.parameters.applied(Part(ask="V"), piece)
        _, named = self.done.get(self.referred[piece] or piece, (None, {}))
        used = [token for token in piece.own.tokens if token.use]
        own = {field for name, field in FIELDS.items() if has(used, name, "undiscounted")}
        inherited = {field: value for field, value in named.items() if field not in own}
        return given(part) | inherited, list(map(given, part.asks))

    def _history(self, piece: Piece, previous: History | None) -> History:
        around = [facts for passage in reversed(piece.scope[:-1]) if (facts := self.facts[passage]).has_experience]
        around.sort(key=lambda facts: facts.is_scenery)
        history = history_of(piece, self.facts[piece.own], told(around[0]) if around else History(), previous)
        _check_rewards_follow(piece, history.episodes)
        return replace(history, episodes=copied(history.episodes))

    def _stage(
        self, piece: Piece, wishes: list[Wish], method: Method, history: History, parameters: Fields
    ) -> tuple[Scene, Fields]:
        scope = [self.facts[passage] for passage in piece.scope]
        for facts in scope:
            check_consistent(facts.entries, method)
        facts = merged([self.facts[other.own] for other in piece.earlier], scope)
        history = replace(history, asked=[key for other in piece.earlier for key in self.wishes.keys(other)])
        scene = staged(piece, facts, history, wishes, method, self.names, self.on_actions)
        fields = fields_of(piece, scene, facts, history.columns, parameters)
        return scene, fields | {"first_time": first_time(piece, facts.first_time, wishes, len(scene.steps))}


def _check_rewards_follow(piece: Piece, episodes: list[Episode]) -> None:
    """An R_t that is 0 beside the first state, and not beside the last, may be what arriving there paid."""
    is_odd = any(each[0].reward == 0 and each[-1].reward and not (each[-1].next or each[0].action) for each in episodes)
    if is_odd and any(t.base in ("R", "r") and t.sub in ("t", "0") for passage in piece.scope for t in passage.tokens):
        raise Doubt("It is not clear whether each reward comes on arriving in its state or on leaving it.")


def _rule(method: Method) -> Ask:
    if method.name is None:
        raise Doubt("It is not clear which method's rule is wanted.")
    lam = sympy.Symbol("lambda") if method.lam == WITH_TRACES else None
    return Ask.to_find("rule", method=method.name, n=method.n, lam=lam)


def _asks(piece: Piece, wishes: list[Wish], scene: Scene, history: History, fields: Fields) -> list[Ask]:
    once, scene.episodes = scene.episodes, selected(piece.scope, history.episodes)
    timed = scene.episodes
    if "returns" in fields:  # a request may look after the second of them, unless earlier visits confuse the count
        timed = [[Step(reward=each)] for each in fields["returns"] if fields["returns"][1:] and "visits" not in fields]
    clock = Clock(piece, timed, fields["first_time"], history.known, len(once))
    fields["first_time"] = fields["first_time"] or None
    _check_names(piece, scene)
    askers = [Asker(wish, scene, at, history.known, dict(fields)) for at, wish in product(clock.moments(), wishes)]
    asks = [ask for asker in askers for ask in asker.asks()]
    for episodes in (once, history.episodes):
        is_constant = fields.get("alpha") is None or fields["alpha"].is_number
        counts_matter = (scene.method.name in AVERAGES and "alpha" not in fields) or not is_constant
        check_counts(piece.scope, _sizes(scene, episodes, history, fields, len(asks)), counts_matter)
    return asks


def _check_names(piece: Piece, scene: Scene) -> None:
    """Where the step has no names, a state that the story names must come into it."""
    step = scene.steps[0] if scene.steps and scene.wants_values else Step("", "")
    names = {"s": step.state, "a": step.action}
    if not any(names[sort[0]] == sort[0] and not scene.names.knows(sort, sort[0]) for sort in SORTS):
        return
    visited = {name for step in scene.steps for name in (step.state, step.next)}
    known = {each.state for each in scene.entries if each.kind not in ("policy", "behaviour")}
    for state in set(scene.names.all("state")) - visited - known if step.state == "s" else ():
        if state.islower() and len(state) > 2 and ahead(state, "s") is None and state not in scene.terminal:
            raise Doubt(f"It is not clear where the state {state} comes in.")


def _sizes(scene: Scene, episodes: list[Episode], history: History, fields: Fields, asks: int) -> dict[str, set[int]]:
    """What each kind of count may come to."""
    names, total = scene.names, len(steps_in(episodes))
    returns = {len(history.columns.get("return", ())), len(fields.get("n_step_returns", ()))} - {0}
    lengths = returns or {total, total - history.known, *map(len, episodes), fields.get("n") or total}
    lengths |= {total} - {0, 1} if any(step.behaviour for step in steps_in(episodes)) else set()
    lengths |= {total + 1} if total and not has_rewards(episodes) and episodes[-1][-1].next else set()  # visits
    starts = Counter((episode[0].state, episode[0].action) for episode in episodes)
    tries = starts.values() if total == len(episodes) and scene.method.name in AVERAGES else ()
    is_unordered = scene.method.name in (None, "model-based") and "alpha" not in fields  # a repeat changes nothing
    states = len([state for state in names.all("state") if state not in scene.terminal])
    actions = fields.get("actions") or names.listed["action"] or names.all("action")
    rows = {len(actions), *map(len, fields.get("Q", {}).values())}
    entries = {asks, states, len(scene.valued()), len(fields.get("weights", ())), *rows, *lengths}
    entries |= {states * row for row in rows} | {len({(step.state, step.action) for step in steps_in(episodes)})}
    return dict.fromkeys(UNITS, lengths) | {
        "action": rows | lengths if scene.on_actions or "behaviour" in fields else set(range(100)),
        "all steps": returns or {total},
        "value": entries,
        "trace": entries,
        "pair": entries,
        "weight": {len(fields.get("weights", ()))},
        "episode": returns or {len(episodes), *starts.values(), total if is_unordered else len(episodes)},
        "visit": {1, *returns, len(episodes)},
        "return": returns | {len(episodes), asks},
        "pass": {1, *returns, *tries, total if is_unordered else 1},
    }


def _with_common_data(asks: list[Ask]) -> Part:
    """What all the asks share goes to the part."""
    asks = [ask for at, ask in enumerate(asks) if ask not in asks[:at]]
    shared = given(asks[0]) if asks else {}
    shared = {key: value for key, value in shared.items() if all(getattr(ask, key) == value for ask in asks)}
    own = [changed(ask, **dict.fromkeys(shared)) for ask in asks]
    return Part(ask=[ask if given(ask) else ask.find for ask in own], **shared)


def _check_visited(part: Part, piece: Piece, is_story: bool) -> None:
    """A state that the story names, and that is asked about, must be in the steps that were read from the story."""
    visited = {name for episode in part.episodes or [] for step in episode for name in (step.state, step.next)}
    asked = {ask.of[0] for ask in part.asks if ask.quantity == "V" and ask.of}
    if part.traces or any(step.traces for episode in part.episodes or [] for step in episode):
        return
    if visited and asked and not asked & visited and not piece.earlier:
        raise Doubt(f"It is not clear where {min(asked)} comes in the episode.")
    for sentence in piece.scope[0].sentences:
        names = {t.name for t in sentence.tokens if t.use == "state" or (t.use and t.kind == "word" and is_story)}
        if not sentence.is_request and names & visited and (lost := (names & asked) - visited):
            raise Doubt(f"It is not clear where {min(lost)} comes in the episode.")
