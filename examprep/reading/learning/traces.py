"""Questions on eligibility traces: when a state is visited, and whether given traces are before or after the step."""

from typing import Any

from examprep.reading.learning.counts import counts_in
from examprep.reading.learning.experience import steps_in
from examprep.reading.learning.facts import ELSEWHERE, Episode, Step
from examprep.reading.paper import Doubt, Piece, Sentence
from examprep.reading.tokens import Token, take

MAX_TIME = 1000
BEFORE = ("before", "previous", "old", "prior", "yet", "beforehand")
TIMES = "when it is visited"


def visits(piece: Piece, episodes: list[Episode], state: str, has_trace: bool) -> list[Episode]:
    """The steps of a question that follows one state: "visited at t = 0 and 3", "two steps later", "visited again"."""
    sentences = [sentence for passage in piece.scope for sentence in passage.sentences]
    told = steps_in(episodes)
    times = [token for line in sentences if line.has("visit") and not line.is_request for token in _times(line)]
    if times and len({step.state for step in told}) < 2:
        ends = [token for line in piece.requests for token in _times(line)] or times[-1:]
        first, last = int(times[0].value), int(ends[-1].value)
        if not 0 <= last - first < MAX_TIME or has_trace:
            raise Doubt("It is not clear at which time the trace is wanted.")
        visited = set(take(times, TIMES))
        take(ends, TIMES)
        return [[Step(state if time in visited else ELSEWHERE) for time in range(first, last + 1)]]
    away = _steps_away(piece, sentences)
    is_again = any(line.has("visit") and line.has("again") and not line.has("elsewhere") for line in sentences)
    if len(told) > 1 or not (away or is_again):
        return [told + [Step(ELSEWHERE) for _ in range(away)]] if away else episodes
    if away and is_again:
        raise Doubt("It is not clear at which step the state is visited again.")
    return [[Step(state) for _ in range((not has_trace) + is_again)] + [Step(ELSEWHERE) for _ in range(away)]]


def _times(line: Sentence) -> list[Token]:
    labels = [token for token in line.tokens if token.kind == "label" and token.has("time")]
    stated = [value for token in line.tokens if token.subject and token.subject.text == "t" for value in _listed(line, token)]
    return labels or stated


def _listed(line: Sentence, first: Token) -> list[Token]:
    values = [first]
    for token in line.tokens[line.tokens.index(first) + 1 :]:
        if token.text.isdecimal() and not token.subject:
            values.append(token)
        elif not (token.is_mark(",") or token.has("and")):
            break
    return values if first.text.isdecimal() else []


def _steps_away(piece: Piece, sentences: list[Sentence]) -> int:
    is_away = any(line.has("elsewhere") or any(token.text == "later" for token in line.tokens) for line in sentences)
    for count in (count for passage in reversed(piece.scope) for count in counts_in(passage)):
        if is_away and count.unit == "step" and not count.is_place and count.value < MAX_TIME:
            count.token.take("steps elsewhere")
            return count.value
    return int(any(line.has("elsewhere") and any(t.has("step") and not t.text.endswith("s") for t in line.tokens) for line in sentences))


def place_traces(piece: Piece, steps: list[Step], fields: dict[str, Any]) -> None:
    """Given traces are either those before the step, or those with which its error is applied."""
    traces = fields.get("traces")
    if not traces or not steps or (steps[0].reward is None and steps[0].td_error is None):
        return
    first = steps[0]
    own = traces.get(f"{first.state}, {first.action}", traces.get(first.state, 0))
    lines = [line for passage in piece.scope for line in passage.sentences if not line.is_request]
    lines = [line for line in lines if any(t.has("trace") or (t.means("trace") and t.kind == "call") for t in line.tokens)]
    is_before = any(t.text.casefold() in BEFORE or "-1" in t.sub for line in lines for t in line.tokens)
    is_after = any(line.has("bumped") for line in lines)
    is_error_given = first.td_error is not None and (own >= 1 or fields.get("gamma") is None or fields.get("lam") is None)
    if not is_before and (is_after or is_error_given):
        first.traces = fields.pop("traces")
    elif is_after or (not is_before and (own >= 1 or first.td_error is not None)):
        raise Doubt("It is not clear whether the traces have already been decayed and bumped for this step.")
