"""Bringing a part's facts together as a scene, in which every name is a real one."""

from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.reading.facts.values.entries import CHANCES, EVERY, HERE, TAKEN, THERE, Entry, is_position
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.counts import CHECKED, counts_in
from examprep.reading.learning.facts import END, Episode, Facts, Step, copied, has_rewards, spread, steps_in
from examprep.reading.learning.parts.choosing import AVERAGES, Method
from examprep.reading.learning.parts.heads import UPDATE, Wish
from examprep.reading.learning.parts.history import History
from examprep.reading.learning.parts.methods import ON_ACTIONS
from examprep.reading.learning.problem.actions import settle_actions, spread_chances
from examprep.reading.learning.problem.scene import Scene
from examprep.reading.learning.problem.states import ENDINGS, find_endings, settle_states
from examprep.reading.learning.problem.traces import visits
from examprep.reading.learning.prose.rewards import USUAL, fill_rewards
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import has, is_plural, says, spots
from examprep.reading.sentences.tokens import Token, take

MAX_HORIZON = 1000
WHOLE_EPISODES = (*AVERAGES, "lambda-return", "batch-td", "model-based")


def table_of(symbol: Token | None) -> int | None:
    """1 or 2 for double Q-learning's Q_1 and Q_2, or Q^A and Q^B."""
    return {"1": 1, "A": 1, "2": 2, "B": 2}.get(symbol.sub or symbol.sup) if symbol else None


def merged(earlier: list[Facts], scope: list[Facts]) -> Facts:
    """All that holds in a part but its experience. What earlier parts gave only fills gaps."""
    return Facts(
        entries=[each for facts in (*earlier, *scope) for each in facts.entries],
        weights={index: value for facts in scope for index, value in facts.weights.items()},
        terminal=[name for facts in scope for name in facts.terminal],
        numbers={name: value for facts in scope for name, value in facts.numbers.items()},
        first_time=next((facts.first_time for facts in reversed(scope) if facts.first_time is not None), None),
        are_returns=any(facts.are_returns for facts in scope),
        is_tally=any(facts.is_tally for facts in scope),
        is_complete=any(facts.is_complete for facts in scope),
    )


def check_consistent(entries: list[Entry], method: Method) -> None:
    seen: dict[tuple[object, ...], sympy.Expr] = {}
    for each in entries:
        key = each.kind, each.state, each.action, method.name == "double-q" and table_of(each.symbol)
        if seen.setdefault(key, each.value) != each.value and each.action != TAKEN:
            raise Doubt(f"It is not clear what {seen[key]} and {each.value} each belong to.")


def staged(
    piece: Piece, facts: Facts, history: History, wishes: list[Wish], method: Method, names: Names, on_actions: bool
) -> Scene:
    """The part's steps and estimates, with every state and action named."""
    _check_kind_of_data(facts, history, wishes, method)
    is_double = method.name == "double-q"
    entries = [replace(each, kind="Q2") if is_double and table_of(each.symbol) == 2 else each for each in facts.entries]
    wants_return = any(wish.quantity in ("return", "lambda-return") and not wish.n for wish in wishes) and not method.n
    heads = [wish.head for wish in wishes if wish.quantity == "value"]
    is_for_v = method.name in ("td", "batch-td") or (bool(heads) and all(head.base in ("V", "v") for head in heads))
    skips = method.n and "reward" in history.columns  # its pairs may lie n steps apart
    is_written_out = history.is_notation and not skips and any(s.state for s in steps_in(history.episodes)[1:][-1:])
    may_end = not piece.has("unfinished")
    scene = Scene(
        episodes=_episodes(piece, facts, history, wishes, method.n),
        entries=entries,
        terminal=[*facts.terminal],
        names=names,
        method=method,
        on_actions=method.name in ON_ACTIONS or (on_actions and not is_for_v),
        is_complete=may_end and (facts.is_complete or wants_return or is_written_out or method.name in AVERAGES),
        wants_values=any(wish.quantity in ("value", "policy", UPDATE) for wish in wishes),
        first_time=facts.first_time or 0,
        asked_before=history.asked,
    )
    _check_rewards(scene, history, method.is_one_step and not wants_return)
    if method.is_one_step and "reward" in history.columns and piece.has("again", "tally", "times"):
        _part_last_steps(scene)
    if method.name in AVERAGES and "reward" in history.columns and len(scene.episodes) == 1:
        _check_one_episode(piece)
    if method.name != "expected-sarsa" and (any(e.kind == "behaviour" for e in entries) or piece.has("behaviour")):
        _spread_agreement(piece, scene)
        spread_chances(scene)
    _settle_names(piece, scene, wishes)
    find_endings(scene, may_end and (method.name in WHOLE_EPISODES or wants_return))
    _check_listed(scene)
    if "order" in method.choices and method.name not in AVERAGES:
        scene.episodes = _last_first(scene)
    elif method.is_one_step and scene.wants_values:
        _check_timing(piece, scene)
    return scene


def _check_kind_of_data(facts: Facts, history: History, wishes: list[Wish], method: Method) -> None:
    is_model, steps = any(wish.quantity in ("P", "R") for wish in wishes), steps_in(history.episodes)
    if facts.are_returns and method.name not in AVERAGES:
        raise Doubt("Returns that are already worked out can be used only by Monte Carlo.")
    if is_model and not history.is_notation and any(each.kind in CHANCES for each in facts.entries):
        raise Doubt("Outcomes with chances are a model already, and no experience to estimate one from.")
    if is_model and len({step.action is None for step in steps if step.next}) > 1:
        raise Doubt("It is not clear which action each step takes.")
    if facts.is_tally and not all(step.state and step.action for step in steps):
        raise Doubt("It is not clear which state and action the counted steps start from.")
    if facts.is_tally and method.name not in (None, "model-based"):
        raise Doubt("Counts do not give the order of the steps, which this method needs.")


def _settle_names(piece: Piece, scene: Scene, wishes: list[Wish]) -> None:
    asked, told = [key for wish in wishes for key in wish.keys], [*scene.entries]
    may_recur = scene.method.name == "every-visit-mc" and not piece.has("elsewhere")
    landing = scene.steps[0].next if all(wish.quantity == "policy" for wish in wishes) and scene.steps else None
    landing = landing if set(scene.valued()) - {landing} else None  # whose greedy action tells nothing of the start
    settle_states(scene, [state for state, _ in asked if state and state != landing], may_recur)
    settle_actions(scene, [scene.key(key) for key in asked])
    _check_greedy_is_so(piece, scene)
    parts = [*piece.scope[1:], *(other.own for other in piece.earlier)]
    if not any(t.is_value and "value" in (t.use or "") for part in parts for t in part.tokens):  # to replace one
        _check_stand_ins(told, scene.entries)


def _check_greedy_is_so(piece: Piece, scene: Scene) -> None:
    """The next action of "it takes the greedy action, left" must have the best value."""
    words = (spot for line in piece.scope[0].sentences for spot in spots(line.tokens))
    called = {at.token.name for at in words if at.token.use == "action" and says(at.before(2), "greedy action")}
    if any(step.next_action in called - {*scene.greedy_actions(step.next)} for step in scene.steps[-1:] if called):
        raise Doubt(f"{min(called)} is called the greedy action, but another has a higher value.")


def _check_listed(scene: Scene) -> None:
    """Where the states are listed, a single other one that would only get the starting value is a slip."""
    listed = scene.names.listed["state"]
    visited = {name for step in scene.steps for name in (step.state, step.next) if name in scene.names.all("state")}
    others = visited - {*listed, *scene.terminal, *scene.valued()}
    if len(listed) > 1 and len(others) == 1 and visited & set(listed):
        raise Doubt(f"{others.pop()} is not one of the states that are listed.")


def _part_last_steps(scene: Scene) -> None:
    """Where one action ends the episode, each of its listed rewards is an episode: "three landings pay 10, 4, 16"."""
    start, *others = scene.steps
    is_bare = bool(others) and others[-1].next == END and not any(step.state or step.action for step in others)
    if is_bare and start.action and scene.valued() == [start.state] and all(e.state != EVERY for e in scene.entries):
        scene.episodes = [[replace(start, reward=step.reward, next=END)] for step in scene.steps]


def _check_one_episode(piece: Piece) -> None:
    """The rewards of "its games paid 2, 4 and 6" are not those of one episode."""
    lines = (line for line in piece.scope[0].sentences if any(token.use == "reward" for token in line.tokens))
    for spot in (spot for line in lines if not line.has("value") for spot in spots(line.tokens)):
        word = spot.token
        is_other = word.has("step-or-episode", "does", "earns", "step") or spot.following.has("to")
        if word.has("episode") and is_plural(word) and not is_other:
            raise Doubt(f"It is not clear whether the rewards are of one episode, or one for each of the {word.text}.")


def _last_first(scene: Scene) -> list[Episode]:
    """For updates that are applied backwards. Steps that join up show that they are listed forwards."""
    steps = scene.steps
    if not scene.method.is_one_step or any(step.next != after.state for step, after in pairwise(steps)):
        raise Doubt("Updates in reverse order can be worked out only for Monte Carlo, or one step at a time.")
    for step, after in pairwise(steps):
        step.next_action = after.action
    return [[step] for step in reversed(steps)]


def _check_timing(piece: Piece, scene: Scene) -> None:
    """Where a step reads what an earlier one wrote, it must be clear whether the updates wait, and for how long."""
    choices, first_left = scene.method.choices, {step.state: at for at, step in reversed(list(enumerate(scene.steps)))}
    if "batch" in choices or not any(first_left.get(step.next, at) < at for at, step in enumerate(scene.steps)):
        return
    if choices.get("updates") == "offline" and len(scene.episodes) > 1 and not piece.has("episode"):
        raise Doubt("It is not clear how long the updates wait.")
    for line in (line for passage in piece.scope for line in passage.sentences if "updates" not in choices):
        is_timing = line.has("update", "td-error", "change") and line.has("deferred", "initial")
        if is_timing and not (line.is_request or line.has("forwards") or any(t.is_value for t in line.tokens)):
            raise Doubt(f"It is not clear when the updates are made: “{line.text}”.")


def _check_stand_ins(told: list[Entry], settled: list[Entry]) -> None:
    """A value without a name must not replace one that is given by name."""
    seen: dict[tuple[str | None, ...], sympy.Expr] = {}
    for before, each in zip(told, settled, strict=True):
        is_single = each.kind.startswith(("value", "feature")) and EVERY not in (before.state, each.state, each.action)
        if is_single and (other := seen.setdefault((each.kind, each.state, each.action), each.value)) != each.value:
            raise Doubt(f"It is not clear what {other} and {each.value} each belong to.")


def _episodes(piece: Piece, facts: Facts, history: History, wishes: list[Wish], n: int | None) -> list[Episode]:
    episodes, numbers = copied(history.episodes), facts.numbers
    if all(wish.quantity == "trace" for wish in wishes) and not has_rewards(episodes):
        traced = [each.state for each in facts.entries if each.kind == "trace" and each.state != EVERY and each.value]
        asked = [state for wish in wishes for state, _ in wish.keys]
        named = [*traced, *asked, *(step.state for step in steps_in(episodes))]
        episodes = visits(piece, episodes, next((name for name in named if name and name != HERE), "s"), bool(traced))
    if not episodes and (set(numbers) - {"visits"} or {"return", "n-step"} & set(history.columns)):
        episodes = [[Step()]]
    if "return" in history.columns and len(steps_in(episodes)) == 1 and episodes[0][0].state is None:
        step = episodes[0][0]
        step.state, step.next = (None, END) if step.next == END else (step.next, None)  # "an episode through A"
    if USUAL in numbers and len(steps_in(episodes)) == 1 and not has_rewards(episodes):  # "each reward was 2"
        episodes = _paid_alike(piece, episodes[0][0], facts, n or max(wish.n or 0 for wish in wishes))
    for episode in episodes:
        fill_rewards(episode, numbers)
        if episode[0].state in facts.terminal and all(step.state == step.next for step in episode):
            facts.terminal.remove(episode[0].state)  # in "stays in A three times and then ends", A is not the end
            episode[-1].next = END
    if {"td_target", "td_error"} & set(numbers):
        if len(steps_in(episodes)) > 1 or has_rewards(episodes):
            raise Doubt("A target or a TD error is given beside the rewards, and it is not clear which step has it.")
        episodes[0][0].td_target, episodes[0][0].td_error = numbers.get("td_target"), numbers.get("td_error")
    return episodes


def _paid_alike(piece: Piece, step: Step, facts: Facts, horizon: int) -> list[Episode]:
    """As in "stays for four steps, earning 2 on each". Without a count, as many steps as are needed."""
    counts = (count for count in counts_in(piece.scope) if count.unit in ("step", "reward") and not count.is_place)
    lengths = {count.value for count in counts if any(t.use in ("reward", "cost") for t in count.sentence.tokens)}
    length = min(lengths.pop() if len(lengths) == 1 else horizon, MAX_HORIZON)
    return spread([[step]], "reward", [facts.numbers[USUAL]] * length) if length else [[step]]


def _spread_agreement(piece: Piece, scene: Scene) -> None:
    """As in "a deterministic target agrees with all four actions, which the behaviour takes with chance 0.5 each"."""
    chances = [each for each in scene.entries if each.kind in CHANCES]
    counts = [count for count in counts_in(piece.scope) if not count.is_place and count.value > 1]
    choices = [count for count in counts if count.sentence.has("uniform") and not chances][:1]
    lengths = {
        c.value for c in counts if c not in choices and (c.unit in ("step", "action") or c.sentence.has("agrees"))
    }
    behaviours = chances or [Entry("behaviour", EVERY, EVERY, sympy.Rational(1, count.value)) for count in choices]
    lines = [line for passage in piece.scope for line in passage.sentences]
    is_sure = any(line.has("sure") and line.has("target", "policy") for line in lines)
    agrees = is_sure and any(map(_always_agrees, lines))
    if agrees and len(chances) > 1 and all(each.kind == "behaviour" and is_position(each.action) for each in chances):
        scene.entries += [replace(each, kind="policy", value=sympy.S.One) for each in chances]
    elif agrees and len(lengths) == 1 and [(each.kind, each.action) for each in behaviours] == [("behaviour", EVERY)]:
        length = min(lengths.pop(), MAX_HORIZON)
        take((count.token for count in choices), CHECKED)
        for name, chance in (("behaviour", behaviours[0].value), ("target", sympy.S.One)):
            scene.episodes = spread(scene.episodes, name, [chance] * length)
        scene.entries = [each for each in scene.entries if each not in chances]


def _always_agrees(sentence: Sentence) -> bool:
    is_throughout = sentence.has("all", "every", "per-step") or has(sentence.tokens[:4], "episode")
    has_exception = sentence.has("danger", "only", "last") or says(sentence.tokens, "but", "first", "until")
    return sentence.has("agrees") and is_throughout and not has_exception


def _check_rewards(scene: Scene, history: History, is_one_step: bool) -> None:
    """A story may tell of more than its steps, and then some of those that were heard in it are none."""
    if len({step.reward is None for step in scene.steps}) > 1:
        raise Doubt("It is not clear which reward goes with which step.")
    if any(ENDINGS.fullmatch(s.state or "") and s.reward and not (s.next or s.action) for s in scene.steps[1:]):
        raise Doubt("There is a reward for every state, though the last seems to be the end.")
    for step in scene.steps[1:] if not history.is_notation and "reward" not in history.columns else ():
        if step.state == THERE and any(other.state not in (None, THERE) for other in scene.steps):
            raise Doubt("It is not clear which state “the next state” is.")
        is_bare = step.reward is not None and not step.action and step.next in (None, END)
        is_adrift = step.state is None and (is_one_step or (step.next == END and "s1" not in scene.valued()))
        if is_bare and (is_adrift or (step.next is None and step.state is not None and not scene.is_complete)):
            raise Doubt(f"It is not clear which step the reward {step.reward} belongs to.")
