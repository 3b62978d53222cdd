"""Questions on eligibility traces: when a state is visited, and whether given traces are before or after the step."""

from typing import Any

from examprep.reading.facts.candidates import mentions
from examprep.reading.learning.counts import AWAY, counts_in
from examprep.reading.learning.facts import ELSEWHERE, Episode, Step, steps_in
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, is_plural, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, take

MAX_TIME = 1000
BEFORE = ("before", "previous", "old", "prior", "yet", "beforehand")


def visits(piece: Piece, episodes: list[Episode], state: str, has_trace: bool) -> list[Episode]:
    """The steps of a question that follows one state: "visited at t = 0 and 3", "two steps later", "visited again"."""
    sentences, told = [sentence for passage in piece.scope for sentence in passage.sentences], steps_in(episodes)
    timed = [line for line in sentences if line.has("visit") and not line.is_request]
    times = [token for line in timed for token in _visit_times(line)]
    if times and len({step.state for step in told}) < 2:
        visited, start, end = set(take(times, "a visit")), int(times[0].value), _asked_time(piece, timed)
        if not 0 <= end - start < MAX_TIME or has_trace:
            raise Doubt("It is not clear at which time the trace is wanted.")
        return [[Step(state if time in visited else ELSEWHERE) for time in range(start, end + 1)]]
    away = [Step(ELSEWHERE) for _ in range(_steps_away(piece, sentences))]
    is_again = any(_comes_back(line) for line in sentences if not line.has("elsewhere"))
    if len(told) == 1 and not (away or is_again):
        raise Doubt("It is not clear which states are visited, and in what order.")
    if len(told) > 1 or not (away or is_again):
        return [told + away] if away else episodes
    cues = [spot for line in sentences for spot in spots(line.tokens) if spot.token.has("visit", "takes")]
    if not has_trace and all(has(spot.clause, "elsewhere") or spot.following.has("once-more") for spot in cues):
        raise Doubt("The trace before these steps is not given.")
    is_visited = any(says(spot.before(4), "then") and not has(spot.clause, "elsewhere") for spot in cues)
    if away and (is_again or (has_trace and is_visited)):
        raise Doubt("It is not clear at which step the state is visited again.")
    return [[Step(state) for _ in range((not has_trace) + is_again)] + away]


def _comes_back(line: Sentence) -> bool:
    """As in "it is visited again" and "one step later it enters A"."""
    is_placed = any(token.use == "state" for token in line.tokens)
    is_later = (is_placed or line.has("comes-back")) and says(line.tokens, "later")
    return is_later or (line.has("once-more") and (is_placed or line.has("visit")))


def _asked_time(piece: Piece, timed: list[Sentence]) -> int:
    """That of "at t = 3" or e_3(s), or else the last that is told of."""
    times = take((token for line in piece.requests for token in _times(line)), "a time")
    symbols = (token for line in piece.requests for token in line.tokens if token.means("trace"))
    times += [symbol.sub for symbol in symbols if symbol.sub.isdecimal()]
    return int(times[-1] if times else max(token.value for line in timed for token in _times(line)))


def _visit_times(line: Sentence) -> list[Token]:
    """Without those of a closing "and not at t = 1" or "and is elsewhere at step 3"."""
    times, denial = _times(line), next(iter(line.tagged("negation", "elsewhere", "other")), None)
    denied = [time for time in times if denial and times[0].start < denial.start < time.start]
    if denial and denied and any(denial.start < word.start for word in line.tagged("visit", "once-more")):
        raise Doubt("It is not clear at which times the state is visited.")
    take([denial, *denied] if denial and denied else [], "no visit")
    return [time for time in times if time not in denied]


def _times(line: Sentence) -> list[Token]:
    """Those of "at steps 1 and 4" or "at t = 0, 2 and 3"."""
    times = [token for token in line.tokens if token.kind == "label" and token.has("time")]
    for spot in spots(line.tokens):
        if is_whole(spot.token) and says(spot.token.subject or EDGE, "t"):
            times += next((each.values for each in mentions(line) if each.values[0] is spot.token), [spot.token])
    return times


def _steps_away(piece: Piece, sentences: list[Sentence]) -> int:
    if any(line.has("elsewhere") or says(line.tokens, "later", "ago") for line in sentences):
        for count in counts_in(reversed(piece.scope)):
            if count.unit == "step" and not count.is_place and count.value < MAX_TIME:
                return int(count.token.take(AWAY))
    return any(line.has("elsewhere") and not all(map(is_plural, line.tagged("step"))) for line in sentences)


def place_traces(piece: Piece, steps: list[Step], fields: dict[str, Any]) -> None:
    """Given traces are either those before the step, or those with which its error is applied."""
    traces, step = fields.get("traces"), steps[0] if steps else Step()
    if not traces or (step.reward is None and step.td_error is None):
        return
    own = traces.get(f"{step.state}, {step.action}", traces.get(step.state, 0))
    lines = [line for passage in piece.scope for line in passage.sentences if not line.is_request]
    lines = [line for line in lines if line.has("trace") or any(t.items and t.means("trace") for t in line.tokens)]
    is_before = any(_says_before(spot) for line in lines for spot in spots(line.tokens))
    is_after = any(line.has("bumped") for line in lines)
    cannot_decay = fields.get("gamma") is None or fields.get("lam") is None
    if not is_before and (is_after or (step.td_error is not None and (own >= 1 or cannot_decay))):
        step.traces = fields.pop("traces")
    elif is_after or (not is_before and (own >= 1 or step.td_error is not None)):
        raise Doubt("It is not clear whether the traces have already been decayed and bumped for this step.")


def _says_before(word: Spot) -> bool:
    symbol = next((token for token in word.after(4) if token.means("value", "trace")), EDGE)
    is_of_values = says(word.following, "values") or (symbol.kind == "call" and symbol.means("value") and word.at > 3)
    return (says(word.token, *BEFORE) and not is_of_values) or "-1" in word.token.sub
