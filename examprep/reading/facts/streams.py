"""Rewards told as a sequence: "3, -1, 0, 8", "-1 for each of four steps, then +20", "5 and then 1 for ever"."""

from itertools import pairwise

import sympy

from examprep.problem.model import Plan
from examprep.reading.facts.amounts import Amount
from examprep.reading.facts.runs import MOST_STEPS, Run, find_runs, is_repeat_count, steps_of
from examprep.reading.sentences.clauses import STOP, Tokens, around, is_divided, preceding, strength, tagged
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take

Rewards = list[sympy.Expr]


def stream(tokens: Tokens, found: list[Amount], loops: bool = False, steps: int | None = None) -> Plan | None:
    """The rewards in order, whose numbers it takes; None if none is told. With `loops` they repeat, as a whole."""
    runs, lengths = find_runs(tokens, found)
    if not runs:
        return None
    _check_order(runs)
    if runs[1:] and runs[0].is_endless and all(run.start is not None and not run.fills for run in runs[1:]):
        runs[0].used += (exceptions := tagged(tokens, "except"))  # "4 for ever, except on the first step"
        runs = [*runs[1:], runs[0]] if exceptions else runs
    if len({token.value for token in lengths}) > 1:
        raise runs[0].doubt("how long the episode is")
    plan = _plan(runs, steps_of(lengths[0]) if lengths else steps, loops)
    for run in runs:
        take(run.used, "when a reward comes")
        for reward in run.rewards:
            reward.take()
    take(lengths + counts_of(tokens, plan), "the length of the episode")
    return plan


def counts_of(tokens: Tokens, plan: Plan) -> list[Token]:
    """The counts that only say how many rewards there are: "three matches", "a three-night stay"."""
    return [
        count
        for word, count, noun in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if count.has("spelt") and not count.use and count.value == len(plan.rewards or plan.forever) > 1
        if (noun.text.endswith("s") or noun.hyphenated) and word.text != "for" and not noun.has("cycle")
        if noun.text != "times" and not (plan.forever and noun.has("step"))
    ]


def _check_order(runs: list[Run]) -> None:
    """Two rewards are a sequence only if some word says so."""
    for last, run in pairwise(runs):
        between = run.tokens[last.rewards[-1].at + 1 : run.rewards[0].at]
        for link, word, after in zip(between, between[2:], between[3:], strict=False):
            if link.text == "and" and says(word, "next", "following") and strength(after):
                raise last.doubt("how often the reward comes")  # "0 on this step and the next, and then 5"
        is_linked = _is_timed(run) or _links(between)
        if (
            not is_linked
            or says(between[:1], "if", "when")
            or _has_idle_step(between)
            or _may_come_first(run, last, between)
        ):
            raise run.doubt("whether one reward follows the other")


def _is_timed(run: Run) -> bool:
    timing = tagged(run.words, "later", "step", "last", "forever", "day", "others")
    is_indexed = run.start is not None or run.tokens[run.rewards[0].at].subject is not None
    return is_indexed or any(word.text != "but" for word in timing)


def _links(between: Tokens) -> bool:
    """The "then" of "and then it ends. My friend got 9" leads to no reward."""
    cut = max((at for at, word in enumerate(between) if word.text == "." and tagged(between[:at], "ending")), default=0)
    return says(between[cut:], "→", "…") or bool(tagged(between[cut:], "sequel"))


def _has_idle_step(between: Tokens) -> bool:
    """As in "earns 3, then waits, then earns 8"."""
    return len(between) < 9 and sum(word.text.endswith("then") for word in between) > 1


def _may_come_first(run: Run, last: Run, between: Tokens) -> bool:
    """As in "10, after receiving 1", "10 after three steps of 0" and "8 tomorrow and 4 today"."""
    nexts = [word for link, word in pairwise(between) if link.text == "after"]
    if tagged(nexts, "pay", "cost") or (any(word.is_value for word in nexts) and not any(map(strength, between))):
        return True
    is_placed = _only_fills(run) or run.start is not None
    is_early = bool(tagged(run.words, "at-first", "earlier")) and not run.delay
    return not is_placed and (is_early or (last.is_last and not run.is_last))


def _only_fills(run: Run) -> bool:
    return run.fills and not (run.count or run.rewards[1:] or run.delay)


def _outside(runs: list[Run]) -> Tokens:
    """The words that speak of the sequence as a whole: those of other sentences, and those before any reward."""
    inside = {at for run in runs for at in run.places if at >= runs[0].rewards[0].at}
    return [token for at, token in enumerate(runs[0].tokens) if at not in inside and token.use is None]


def _plan(runs: list[Run], length: int | None, loops: bool) -> Plan:
    last = runs[-1]
    is_endless = _is_endless(runs, length)
    is_apart = last.is_endless and is_divided(last.tokens, runs[0].rewards[0].at, last.rewards[0].at, STOP)
    is_placed = last.start is not None or last.count
    if loops and (is_apart or (is_placed and not runs[1:] and not last.rewards[1:])):
        raise last.doubt("which rewards repeat")
    if loops or (is_endless and _repeats_whole(runs)):
        return Plan(forever=_laid_out(runs, length))
    return _endless(runs, length) if is_endless else _finite(runs, length)


def _finite(runs: list[Run], length: int | None) -> Plan:
    last = runs[-1]
    is_counted = last.count and (says(last.words, "times", "twice") or not last.rewards[1:])
    if not is_counted and (cycles := [it for it in tagged(last.tokens, "cycle") if not it.has("step", "plain")]):
        raise last.doubt(f"how “{cycles[0].text}” bears on the rewards")
    is_placed = last.count or last.start or last.delay or length or last.is_last
    are_several = says(preceding(last.tokens, last.rewards[0].at, 2), "rewards")
    if are_several and runs[1:] and not (is_placed or last.rewards[1:] or last.values == [0]):
        raise last.doubt("how many such rewards there are")
    if not (is_placed or runs[1:] or last.rewards[1:] or tagged(last.tokens, "ending", "no-more")):
        raise last.doubt("how often the reward comes")
    return Plan(rewards=_laid_out(runs, length))


def _endless(runs: list[Run], length: int | None) -> Plan:
    last = runs[-1]
    endings = [word for word in tagged(last.tokens, "ending") if not word.use and not word.has("nothing")]
    endings = [word for word in endings if not says(word, "absorbing")]
    if endings and last.values[-1] != 0:
        raise last.doubt(f"how “{endings[0].text}” goes with rewards that never end")
    is_continued = tagged(last.words, "so-on") or (last.start is not None and not last.fills)
    if runs[1:] and not last.rewards[1:] and is_continued:
        head, cycle = _period(_laid_out(runs, None), last, is_cycle=False)  # "6, then 2, then 6, then 2, and so on"
        return Plan(rewards=head, forever=cycle)
    if last.count not in (None, len(last.values)) or last.is_last or last.delay or last.after:
        raise last.doubt("how often the reward comes")
    cycles = tagged([*last.words, *_outside(runs)], "cycle")
    if runs[1:] and not last.rewards[1:] and tagged(cycles, "switches"):
        raise last.doubt("which rewards alternate")
    head, cycle = _period(last.values, last, is_cycle=bool(cycles))
    if length not in (None, len(cycle)):
        raise last.doubt("whether the rewards end")
    return Plan(rewards=_laid_out(runs[:-1], last.start) + head, forever=cycle)


def _is_endless(runs: list[Run], length: int | None) -> bool:
    last, tokens = runs[-1], runs[-1].tokens
    for run in runs:
        is_ambiguous = not runs[1:] or tagged(tokens, "forever")
        if is_ambiguous and ("every", "other") in pairwise(token.text.casefold() for token in run.words):
            raise run.doubt("whether “every other” means every second step")
        if run.is_endless and run is not last:
            raise run.doubt("which rewards go on for ever")
    if last.is_endless or tagged(_outside(runs), "forever"):
        return True
    if not last.fills or last.count or length or last.rewards[1:]:
        return False
    nevers = [word for word, verb in pairwise(tokens) if word.text == "never" and not verb.has("pay", "cost")]
    last.used += nevers  # "every day, and it never breaks down"
    is_later = tagged(last.words, "later") or says(last.words[-1:], "after") or last.start is not None
    may_be_once = any(word.text == "a" and noun.has("step") for word, noun in pairwise(last.words))  # "a year after"
    may_end = any(word.text != "absorbing" for word in tagged(tokens, "ending", "wears-out"))
    goes_on = runs[1:] and is_later and not (may_be_once or may_end)
    is_idle = last.values == [0] and not tagged(last.words, "others")
    return bool(nevers or goes_on or is_idle or says(last.words, "absorbing"))


def _repeats_whole(runs: list[Run]) -> bool:
    """In "+1, then 0, and this pattern repeats" every reward is part of the cycle."""
    last = runs[-1]
    is_shown = tagged(last.words, "so-on") and (last.tokens[last.rewards[0].at].subject or runs[3:])
    if not runs[1:] or last.rewards[1:] or last.fills or is_shown:
        return False
    own = around(last.tokens, last.rewards[0].at)
    if tagged([*_outside(runs), *runs[0].words, *(token for token in last.words if token not in own)], "cycle"):
        return True
    if not (tagged(own, "forever") or says(own, "…")):
        raise last.doubt("which rewards repeat")
    return False


def _period(values: Rewards, run: Run, is_cycle: bool) -> tuple[Rewards, Rewards]:
    """The rewards before the cycle, and the cycle: the shortest that is shown twice, or else the whole list."""
    for start in range(1 if is_cycle else min(len(values), 10)):
        rest = values[start:]
        for size in range(1, min(len(rest) // 2, 50) + 1):
            if rest[size:] == rest[:-size] and not (start > 2 and set(rest) & set(values[:start])):
                return values[:start], rest[:size]
    if values[1:] and not is_cycle:
        raise run.doubt("how the rewards go on")
    return [], values


def _laid_out(runs: list[Run], length: int | None) -> Rewards:
    """The runs in time. One that only fills gets the steps that the others leave."""
    fillers = [run for run in runs if _only_fills(run)]
    slots: dict[int, sympy.Expr] = {}
    time: int | None = 0
    for run in runs:
        if run in fillers:
            time = None
            continue
        values = _repeated(run)
        start = _start(run, time, None if length is None else length - len(values))
        if start < 0 or any(slots.get(at, value) != value for at, value in enumerate(values, start)):
            raise run.doubt("when the reward comes")
        slots |= dict.fromkeys(range(time or 0, start) if run.delay else (), sympy.S.Zero)
        slots |= dict(enumerate(values, start))
        time = start + len(values)
    reached = max(slots, default=-1) + 1
    steps = reached if length is None else length
    if steps > MOST_STEPS:
        raise Doubt(f"There are more rewards than the limit of {MOST_STEPS}.")
    filling = _filling(fillers, runs, length)
    if reached > steps or (filling is None and len(slots) < steps):
        raise Doubt(f"The episode has {steps} steps, but {len(slots)} rewards are given.")
    if fillers and len(slots) == steps and (filling != 0 or fillers[0] is not runs[-1]):
        raise fillers[0].doubt("which steps are meant")
    return [slots.get(at, filling) for at in range(steps)]


def _filling(fillers: list[Run], runs: list[Run], length: int | None) -> sympy.Expr | None:
    """The reward of the steps that have none of their own."""
    if not fillers and len(runs) != 1:
        return None
    if not fillers:
        only = [word for word in runs[0].words if says(word, "only") and runs[0].start is not None]
        runs[0].used += only
        return sympy.S.Zero if only or tagged(runs[0].tokens, "sole") or says(runs[0].words, "nothing else") else None
    filler = fillers[0]
    is_zero = filler.values == [0]
    if fillers[1:] or (length is None and not is_zero and (filler is runs[-1] or not runs[-1].is_last)):
        raise filler.doubt("how many steps there are")
    words = [token for run in runs for token in (*preceding(run.tokens, run.places.start, 1), *run.words)]
    exceptions = [token for token in words if token.has("others", "later") or token.text == "instead"]
    if runs[1:] and not is_zero and not exceptions and filler.start is None:
        raise filler.doubt("whether this reward is also paid on the steps that have their own")
    first = runs[0]
    is_placed = first.start is not None or first.is_last or first.delay or tagged(words, "sequel", "later", "at-once")
    if first is not filler and not (is_placed or first.count):
        raise first.doubt("when the reward comes")
    filler.used += exceptions
    return filler.values[0]


def _repeated(run: Run) -> Rewards:
    is_repeat = any(is_repeat_count(run.words, at) for at in range(len(run.words)))
    if run.count is None or (run.count == len(run.values) and not is_repeat):
        return run.values
    if run.values[1:] and not is_repeat:
        raise Doubt(f"{len(run.values)} rewards are listed for {run.count} steps.")
    words = around(run.tokens, run.rewards[0].at)
    is_total = tagged(words[-6:], "summed", "return") or says(words, "over", "within", "across")
    if is_total and not (run.values[1:] or run.values == [0] or tagged(run.words, "every")):
        raise run.doubt("what each step pays")  # "three rewards that add up to 12", "12 over three steps"
    return run.values * run.count


def _start(run: Run, time: int | None, latest: int | None) -> int:
    """`time` is where the run before it ended, and `latest` where it would start to end the episode."""
    if run.start is not None:
        return run.start
    if run.delay is not None:
        return run.delay + (max((time or 0) - 1, 0) if says(run.words, "later") else 0)
    slack = 0 if tagged(run.tokens, "at-once") else 1  # "now, and in two steps" leaves a step between
    if run.after is not None and time not in (run.after, run.after - slack):
        raise run.doubt("whether the reward comes on that step or the next")
    start = latest if time is None or (run.is_last and latest is not None) else time
    if start is None:
        raise run.doubt("when the reward comes")
    return start
