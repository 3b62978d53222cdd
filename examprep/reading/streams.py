"""Rewards told as a sequence: "3, -1, 0, 8", "-1 for each of four steps, then +20", "5 and then 1 for ever"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import sympy

from examprep.problem.model import Plan
from examprep.reading.amounts import Amount, amounts, clause, cuts, is_listed, token_at
from examprep.reading.paper import Doubt
from examprep.reading.tokens import Token, joined, take

MOST_STEPS = 1000


@dataclass
class Run:
    """One reward or list of rewards, with what its own words say of when it comes."""

    rewards: list[Amount]
    words: range
    start: int | None = None  # from 0
    count: int | None = None
    delay: int | None = None  # steps after the reward before it
    after: int | None = None  # "after 3 steps", which may be the third reward or the fourth
    is_last: bool = False
    fills: bool = False  # "every step", however many there are
    is_endless: bool = False
    used: list[Token] = field(default_factory=list)

    @property
    def values(self) -> list[sympy.Expr]:
        return [each.value for each in self.rewards]


def stream(tokens: Sequence[Token], found: Sequence[Amount] | None = None, loops: bool = False) -> Plan | None:
    """The rewards in order, whose numbers it takes; None if none is told. With `loops` they repeat, as a whole."""
    found = amounts(tokens, "reward") if found is None else found
    runs = _runs(tokens, [each for each in found if each.role == "reward"])
    if not runs:
        return None
    teller = _Teller(tokens, runs, [each for each in found if each.role == "count"])
    plan = teller.plan(loops)
    for run in runs:
        take(run.used, "when a reward comes")
        for reward in run.rewards:
            reward.take()
    take(teller.used, "the length of the episode")
    return plan


def first_index(tokens: Sequence[Token]) -> int:
    """The number of the first reward or step: 1, unless the text has an r_0 or a step 0, or gives only later ones."""
    stated = [subject for token in tokens for subject in token.subjects if subject.kind == "word"]
    indices = [int(t.sub) for t in stated if t.means("prize") and t.sub.isdecimal() and len(t.sub) < 4]
    first = next((t for t in stated if t.means("prize", "return")), token_at(tokens, 0))
    if min(indices, default=0) > 1 and all(t.subject for t in tokens if t.kind == "number" and t.start > first.start) and not any(t.is_mark("…") for t in tokens):
        return min(indices)
    zeros = (t for t in tokens if (t.means("prize") and t.sub in ("0", "t")) or (_is_step_label(t) and t.value == 0))
    has_general_term = any(token.is_mark("≥>") or token.has("every") for token in tokens)
    return 0 if any(token.sub != "t" or not has_general_term for token in zeros) else 1


def _is_step_label(token: Token) -> bool:
    is_time = token.kind == "number" and token.subject is not None and token.subject.text == "t"
    return is_time or (token.kind == "label" and token.has("step"))


def _runs(tokens: Sequence[Token], rewards: list[Amount]) -> list[Run]:
    lists: list[list[Amount]] = []
    for reward in rewards:
        if _is_step_label(tokens[reward.at]) or _is_length(tokens[reward.at]) or _is_bound(tokens, reward.at):
            continue
        if lists and _is_restated(tokens, reward, lists[0][0]):
            lists[0][0].tokens += reward.tokens
        elif lists and is_listed(tokens, lists[-1][-1].at, reward.at) and not _stands_alone(tokens, reward.at):
            lists[-1].append(reward)
        else:
            lists.append([reward])
    if not lists:
        return []
    starts = [0, *cuts(tokens, [(each[0].at, each[-1].at) for each in lists]), len(tokens)]
    runs = []
    for each, start, stop in zip(lists, starts, starts[1:], strict=False):
        first, last = clause(tokens, each[0].at, 5), clause(tokens, each[-1].at, 5)
        runs.append(Run(each, range(max(start, first.start), min(stop, last.stop))))
    return runs


def _is_restated(tokens: Sequence[Token], reward: Amount, first: Amount) -> bool:
    """As in "1, 0, 4, ..., starting with the 1"."""
    lead = [token.text for token in tokens[max(reward.at - 4, 0) : reward.at]]
    return reward.value == first.value and bool({"starting", "beginning"} & set(lead))


def _stands_alone(tokens: Sequence[Token], at: int) -> bool:
    """The last of "3, 1 and 2 on every later step" is no part of the list."""
    following = tokens[at + 1 : clause(tokens, at).stop]
    is_qualified = any(token.has("every", "later", "last") or token.kind == "ordinal" for token in following)
    return tokens[at - 1].text == "and" and (is_qualified or token_at(tokens, at + 1).has("forever"))


def _is_length(token: Token) -> bool:
    return token.kind == "number" and token.subject is not None and token.subject.text in ("T", "H")


def _is_bound(tokens: Sequence[Token], at: int) -> bool:
    return token_at(tokens, at - 1).is_mark("≥>") and token_at(tokens, at - 2).text in ("t", "k", "n", "i")


class _Teller:
    def __init__(self, tokens: Sequence[Token], runs: list[Run], counts: list[Amount]) -> None:
        self.tokens, self.runs = tokens, runs
        self.base = first_index(tokens)
        self.used = [token for token in tokens if _is_length(token) and token.use is None]
        self.used += [t for at, t in enumerate(tokens) if _is_step_label(t) and any(e.has("ending") for e in tokens[max(at - 4, 0) : at])]
        told = {at for run in runs for at in run.words}
        self.outside = [token for at, token in enumerate(tokens) if at not in told and token.use is None]
        lengths = [each for each in counts if each.at not in told and token_at(tokens, each.at + 2).text != "old"]
        self.used += [token for each in lengths for token in each.tokens]
        for last, run in zip(runs, runs[1:], strict=False):
            words = tokens[last.words.start : run.words.stop]
            if not any(t.has("sequel", "later", "step", "last", "forever", "except") or t.kind == "ordinal" or t.subject or t.is_mark("→…") for t in words):
                raise self.doubt("whether one reward follows the other", run)
        for run in runs:
            self._count(run, [each for each in counts if each.at in run.words])
            self._place(run)

    def doubt(self, what: str, run: Run) -> Doubt:
        words = joined([self.tokens[at] for at in run.words], "word").text.strip(".,;\n ")
        return Doubt(f"It is not clear {what} in “{words}”.")

    def _count(self, run: Run, counts: list[Amount]) -> None:
        """Tell "for 3 steps" from "3 steps later", "after 3 steps" and "an episode of 3 steps"."""
        for count in counts:
            token, number = self.tokens[count.at], int(min(count.value, MOST_STEPS + 1))
            before = [each for each in self.tokens[max(count.at - 3, run.words.start) : count.at] if not each.has("link")]
            lead = before[-1] if before else token
            after = self.tokens[count.at + 1 : min(count.at + 3, run.words.stop)]
            if any(each.has("delay") and each.text != "away" for each in after) or any(t.text == "delay" for t in before):
                run.delay = number
            elif lead.text.casefold() in ("after", "in") and not run.rewards[1:] and not any(t.has("ending") for t in before):
                run.after = number
            elif lead.text not in ("last", "final") and self._is_whole_length(count, before, after):
                self.used.append(token)
                continue
            elif run.count is not None and run.count != number:
                raise self.doubt("how many steps there are", run)
            else:
                run.count, run.is_last = number, lead.text in ("last", "final")
                run.start = 0 if lead.text.casefold() == "first" else None
                run.used += [lead] if lead.kind == "ordinal" else []
            run.used.append(token)

    def _is_whole_length(self, count: Amount, before: Sequence[Token], after: Sequence[Token]) -> bool:
        is_apart = not any(each.at in clause(self.tokens, count.at) for run in self.runs for each in run.rewards)
        is_named = any(token.text in ("episode", "long", "total") for token in after)
        return is_named or (is_apart and any(token.has("length") for token in [*before, *after]))

    def _place(self, run: Run) -> None:
        words = [self.tokens[at] for at in run.words if self.tokens[at] not in run.used]
        free = [token for token in words if token.use is None and token not in self.used]
        marks = [token for token in free if token.kind == "ordinal" or _is_step_label(token)]
        marks = [token for token in marks if not (token.has("reference") and run.rewards[1:])]
        places = [int(min(token.value, MOST_STEPS + 1)) - (1 if token.kind == "ordinal" else self.base) for token in marks]
        for at in (at for at in run.words if _is_bound(self.tokens, at) and self.tokens[at].value.is_Integer):
            places.append(int(self.tokens[at].value) + self.tokens[at - 1].is_mark(">") - self.base)
            run.used.append(self.tokens[at])
            run.is_endless = True
        subjects = self.tokens[run.rewards[0].at].subjects
        for subject in subjects:
            found = re.fullmatch(r"(?:t\+)?(\d{1,3})|t", subject.sub)
            if found and subject.means("prize", "return") and not (found[0] == "t" and places):
                last = int(found[1] or 0) - self.base + subject.means("return")
                places.append(0 if last + 1 == len(run.rewards) else last)  # R_1, ..., R_4 = 1, 2, 3, 4
        run.used += marks
        if any(pair == ("every", "other") for pair in pairwise(t.text for t in words)) and (not self.runs[1:] or any(t.has("forever") for t in self.tokens)):
            raise self.doubt("whether “every other” means every second step", run)
        is_single = any(a.text in ("the", "next", "following") and b.has("step") and b.text[-1] != "s" for a, b in pairwise(words))
        fillers = ("every", "others") if is_single else ("every", "others", "later")
        run.fills = any(token.has(*fillers) and not token.has("boundary", "except") for token in free)
        dots = [token for token in free if token.is_mark("…") and token.start >= self.tokens[run.rewards[0].at].end]
        forevers = [token for token in free if token.has("forever")]
        is_preface = run is self.runs[0] and all(token.start < self.tokens[run.rewards[0].at].start for token in forevers)
        self.outside += forevers if is_preface else []
        run.is_endless |= bool(dots) or (bool(forevers) and not is_preface)
        run.is_last |= any(token.has("last") for token in free) and not run.fills
        if places:
            self._span(run, places, words)

    def _span(self, run: Run, places: list[int], words: list[Token]) -> None:
        """From "the fifth", "steps 2 to 4", "from the third on" and "every one after the first"."""
        first = next((at for at, token in enumerate(words) if token.kind == "ordinal" or _is_step_label(token)), 0)
        leads = {token.text.casefold() for token in words[max(first - 3, 0) : first]}
        is_range = len(places) == 2 and any(t.text in ("to", "through", "-", "until", "…") for t in words[first:])
        if is_range or places == list(range(places[0], places[0] + len(places))):
            run.start = places[0] + ("after" in leads)
            run.count = places[-1] - places[0] + 1 if places[1:] and not run.is_endless else run.count
        elif len(set(places)) == 1:
            run.start = places[0]
        else:
            raise self.doubt("when each reward comes", run)
        if leads & {"until", "before", "to"} and not places[1:]:
            raise self.doubt("when the rewards stop", run)
        run.fills &= bool(leads & {"after", "from", "starting", "beginning"}) or run.is_endless or any(
            token.has("later") for token in words
        )

    def plan(self, loops: bool) -> Plan:
        lengths = {int(min(token.value, MOST_STEPS + 1)) for token in self.used if token.value.is_Integer}
        if len(lengths) > 1:
            raise self.doubt("how long the episode is", self.runs[0])
        length = lengths.pop() if lengths else None
        last = self.runs[-1]
        words = [self.tokens[at] for at in last.words]
        is_endless = last.is_endless or any(token.has("forever") for token in self.outside)
        is_endless |= any(run.is_endless for run in self.runs[:-1]) and last.fills
        if any(run.is_endless for run in self.runs[:-1]) and not is_endless:
            raise self.doubt("which rewards go on for ever", self.runs[0])
        if loops or (is_endless and self._repeats_whole(words)):
            return Plan(forever=self._listed(self.runs, length))
        is_open = last.fills and last.count is None and length is None and not last.rewards[1:]
        if is_open and (last.values == [0] or (self.runs[1:] and not self._ends())):
            is_endless |= last.values == [0] or any(token.has("later") for token in words)
        if is_open and (nevers := [a for a, b in pairwise(self.tokens) if a.text == "never" and not b.has("pay", "cost")]):
            is_endless, last.used = True, last.used + nevers  # "every day, and it never breaks down"
        is_placed = last.count or last.start is not None or last.delay or length or last.is_last or self._ends()
        if not (is_endless or is_placed or self.runs[1:] or last.rewards[1:]):
            raise self.doubt("how often the reward comes", last)
        if not is_endless:
            return Plan(rewards=self._listed(self.runs, length))
        head, cycle = self._period(last, words)
        if length is not None and length != len(cycle):
            raise self.doubt("whether the rewards end", last)
        return Plan(rewards=self._listed(self.runs[:-1], last.start) + head, forever=cycle)

    def _ends(self) -> bool:
        return any(token.has("ending") for token in self.tokens)

    def _repeats_whole(self, words: list[Token]) -> bool:
        """In "+1, then 0, and this pattern repeats" every reward is part of the cycle."""
        last = self.runs[-1]
        if not self.runs[1:] or last.rewards[1:] or last.fills:
            return False
        if any(token.has("cycle") for token in self.outside) or any(self.tokens[at].has("cycle") for at in self.runs[0].words):
            return True
        own = clause(self.tokens, last.rewards[0].at)
        apart = [self.tokens[at] for at in last.words if at not in own]
        if any(token.has("cycle") for token in apart):
            return True
        if not any(self.tokens[at].has("forever") or self.tokens[at].is_mark("…") for at in own):
            raise self.doubt("which rewards repeat", last)
        return False

    def _period(self, run: Run, words: list[Token]) -> tuple[list[sympy.Expr], list[sympy.Expr]]:
        """The rewards before the cycle, and the cycle: the shortest that is shown twice, or else the whole list."""
        values = run.values
        if run.count not in (None, len(values)) or run.is_last or run.delay or run.after:
            raise self.doubt("how often the reward comes", run)
        for start in range(min(len(values), 10)):
            rest = values[start:]
            for size in range(1, len(rest) // 2 + 1):
                if rest[size:] == rest[:-size] and (start == 0 or not any(token.has("cycle") for token in words)):
                    return values[:start], rest[:size]
        if values[1:] and not any(token.has("cycle") for token in [*words, *self.outside]):
            raise self.doubt("how the rewards go on", run)
        return [], values

    def _listed(self, runs: list[Run], length: int | None) -> list[sympy.Expr]:
        """Lay the runs out in time. A run that only fills gets the steps that the others leave."""
        slots: dict[int, sympy.Expr] = {}
        fillers = [run for run in runs if run.fills and run.count is None and not run.rewards[1:] and not run.delay]
        time: int | None = 0
        for run in runs:
            if run in fillers:
                time = None
                continue
            values = self._repeated(run)
            start = self._start(run, time, length, len(values))
            slots |= dict.fromkeys(range(time or 0, start) if run.delay else (), sympy.S.Zero)
            if start < 0 or any(slots.get(at, value) != value for at, value in enumerate(values, start)):
                raise self.doubt("when the reward comes", run)
            slots |= dict(enumerate(values, start))
            time = start + len(values)
        steps = max(slots, default=-1) + 1 if length is None else length
        gaps = [at for at in range(steps) if at not in slots]
        if steps > MOST_STEPS:
            raise Doubt(f"There are more rewards than the limit of {MOST_STEPS}.")
        if not fillers and len(runs) == 1 and any(token.has("sole") for token in self.tokens):
            slots = dict.fromkeys(gaps, sympy.S.Zero) | slots
        elif fillers:
            self._check_filler(fillers, runs, length)
        elif gaps or len(slots) != steps:
            raise Doubt(f"The episode has {steps} steps, but {len(slots)} rewards are given.")
        if max(slots, default=-1) >= steps:
            raise Doubt(f"The episode has {steps} steps, but more rewards are given.")
        return [slots[at] if at in slots else fillers[0].values[0] for at in range(steps)]

    def _check_filler(self, fillers: list[Run], runs: list[Run], length: int | None) -> None:
        filler = fillers[0]
        is_zero = filler.values == [0]
        if fillers[1:] or (length is None and not is_zero and (filler is runs[-1] or not runs[-1].is_last)):
            raise self.doubt("how many steps there are", filler)
        words = [self.tokens[at] for run in runs for at in range(max(run.words.start - 1, 0), run.words.stop)]
        exceptions = [token for token in words if token.has("others", "later") or token.text == "instead"]
        if runs[1:] and not is_zero and not exceptions and filler.start is None:
            raise self.doubt("whether this reward is also paid on the steps that have their own", filler)
        filler.used += exceptions

    def _repeated(self, run: Run) -> list[sympy.Expr]:
        values = run.values
        is_repeat = any(self.tokens[at].text in ("times", "twice") for at in run.words)
        if run.count is None or (run.count == len(values) and not is_repeat):
            return values
        if values[1:] and not is_repeat:
            raise Doubt(f"{len(values)} rewards are listed for {run.count} steps.")
        return values * run.count

    def _start(self, run: Run, time: int | None, length: int | None, size: int) -> int:
        if run.start is not None:
            return run.start
        if run.delay is not None:
            is_relative = any(self.tokens[at].text == "later" for at in run.words)
            return run.delay + (max((time or 0) - 1, 0) if is_relative else 0)
        if run.after is not None and time not in (run.after, run.after - 1):
            raise self.doubt("whether the reward comes on that step or the next", run)
        if time is not None:
            return time
        if length is None:
            raise self.doubt("when the reward comes", run)
        return length - size
