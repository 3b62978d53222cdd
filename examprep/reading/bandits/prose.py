"""The facts that sentences tell: each number's role joined to the arm that owns it."""

from collections.abc import Iterator, Sequence

import sympy

from examprep.reading.amounts import token_at
from examprep.reading.bandits.facts import BEST, EVERY, GREEDY, OF_AN_ARM, OF_THE_BANDIT, REST, WORSE, Fact
from examprep.reading.bandits.names import Names, index_of
from examprep.reading.bandits.roles import COUNTS, MEANS, Reading
from examprep.reading.bandits.wording import clauses, is_plural
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take


class Owners:
    """Who owns the numbers of one sentence."""

    def __init__(self, sentence: Sentence, readings: list[Reading], names: Names) -> None:
        self.sentence, self.names, self.readings = sentence, names, readings
        self.clause = clauses(sentence.tokens)
        self.named = named_in(sentence, names)

    def of(self, reading: Reading) -> list[list[str | None]]:
        """For each of its values, or for all of them together, the arms that it is stated for."""
        subject = reading.mention.subjects[-1] if reading.mention.subjects else None
        index = index_of(subject) if subject and reading.role != "rewards" or subject and subject.kind == "call" else None
        if index and (name := self.names.by_index(index)):
            return [[self.names.by_index(index_of(each) or "") or name for each in reading.mention.subjects]]
        if subject and subject.names == ["a"] and "a" in self.names.all:
            return [["a"]]
        if subject and "*" in subject.sup and subject.kind == "word" and len(reading.values) == 1:
            return [[BEST]]
        count = len(reading.values)
        if count > 1 and (listed := self._listed(reading)):
            return [[name] for name in listed]
        owners = self._single(reading)
        if count == 1 or reading.role == "rewards" and (len(self.names.all) < 2 or owners[0] not in (None, EVERY)):
            return [owners]
        rest = [name for name in self.names.all if name not in self.named.values()]
        if owners == [REST] and len(rest) == count:
            return [[name] for name in rest]
        if count == len(self.names.all):
            return [[name] for name in self.names.all]
        return [owners] if reading.role == "rewards" else []

    def _listed(self, reading: Reading) -> list[str]:
        """Names listed together, as many as its values: "A, B and C have 1, 2 and 3"."""
        runs = [run for run in self._runs() if len({self.named[at] for at in run}) == len(run) == len(reading.values)]
        earlier = [run for run in runs if run[0] < reading.at]
        if reading.role == "rewards" and any(max(earlier, default=[-1])[-1] < at < reading.at for at in self.named):
            return []
        return [self.named[at] for at in (earlier[-1] if earlier else runs[0] if runs else [])]

    def _runs(self) -> list[list[int]]:
        runs: list[list[int]] = []
        for at in self.named:
            between = self.sentence.tokens[runs[-1][-1] + 1 : at] if runs else None
            if between and len(between) < 5 and all(t.is_mark(",/") or t.has("and", "arm") or t.text == "the" for t in between) and any(t.is_mark(",/") or t.has("and") for t in between):
                runs[-1].append(at)
            else:
                runs.append([at])
        return runs

    def _single(self, reading: Reading) -> list[str | None]:
        tokens, number = self.sentence.tokens, self.clause[reading.at]
        inside = [at for at in self.named if self.clause[at] == number]
        words = [token for token, n in zip(tokens, self.clause, strict=True) if n == number]
        if any(word.has("except") for word in words[1:]) and any(word.has("each") for word in words):
            cut = next(at for at, token in enumerate(tokens) if token.has("except") and self.clause[at] == number)
            if reading.at < cut or not any(at > reading.at for at in inside) and any(tokens[p].has("each") for p in range(cut)) and sum(self.clause[r.at] == number for r in self.readings) == 1:
                return [REST]
        if (place := self._in_clause(reading, inside)) is not None:
            run = next(run for run in self._runs() if place in run)
            is_shared = len(run) > 1 and (any(word.has("each") for word in words) or all(self.clause[at] == number for at in run) and reading.role not in COUNTS)
            if len({self.named[at] for at in run}) > 1 and not is_shared and reading.role == "pulls" and reading.at < run[0]:
                return [None]
            return [self.named[at] for at in (run if is_shared else [place])]
        twins = [index_of(t) for t in words if t.kind in ("word", "call") and t.symbol and any(r.first.subject is t for r in self.readings)]
        if len(twins) == 1 and twins[0] and (name := self.names.by_index(twins[0])):
            return [name]
        is_run = reading.role == "pulls" and reading.near(1).has("round") and not reading.near(1).has("times") and not reading.near(2).has("each") and any(word.has("span") for word in reading.mention.lead[-3:])
        if is_run and not self.named:
            return [None]
        if group := _group(words, reading):
            return [group]
        before = [at for at in self.named if at < reading.at]
        after = [at for at in self.named if at > reading.at]
        is_total = reading.role == "pulls" and any(word.has("sum") for word in words) and len(self.named) != 1
        if is_total:
            return [None]
        if self._names_follow() and after and not any(token.is_mark(";") for token in tokens[reading.at : after[0]]):
            return [self.named[after[0]]]
        if before:
            run = next(run for run in self._runs() if before[-1] in run)
            is_shared = any(token.has("each") for token in tokens[: reading.at]) and not any(r.at < reading.at and r.role in OF_AN_ARM for r in self.readings)
            return [self.named[at] for at in (run if is_shared else run[-1:])]
        if after and len({*self.named.values()}) == 1:
            return [self.named[after[0]]]
        if not self.named and any(token.has("each") for token in tokens[: reading.at]) and (group := _group(tokens[: reading.at], reading)):
            return [group]
        return [None if self.named or reading.role in ("count", "level") else self._carried()]

    def _in_clause(self, reading: Reading, inside: list[int]) -> int | None:
        tokens = self.sentence.tokens
        before = [at for at in inside if at < reading.at]
        after = [at for at in inside if at > reading.last]
        if not (before and after):
            return before[-1] if before else after[0] if after else None
        between = tokens[reading.last + 1 : after[0]]
        is_tied = len(between) < 5 and any(t.has("owner") or t.is_mark("(") for t in between) and not any(t.is_value for t in between)
        return after[0] if is_tied and self._names_follow() else before[-1]

    def _names_follow(self) -> bool:
        """Whether the sentence gives each value before its name: "0.7 for A and 0.4 for B"."""
        own = [each for each in self.readings if each.role in OF_AN_ARM]
        last = max(self.named, default=-1)
        if not own or last < own[-1].at:
            return False
        between = self.sentence.tokens[own[-1].last + 1 : last]
        return len(between) < 7 and not any(token.is_mark(",;:") or token.has("wh") for token in between)

    def _carried(self) -> str | None:
        """The one arm that the heading or the sentence before speaks of."""
        line = self.sentence.previous
        for _ in range(4):
            if line is None:
                break
            named = {*named_in(line, self.names).values()}
            if named:
                return named.pop() if len(named) == 1 else None
            line = line.previous
        return None


def named_in(sentence: Sentence, names: Names) -> dict[int, str]:
    """The arms that a sentence names, by place."""
    tokens = sentence.tokens
    return {at: name for at in range(len(tokens)) if (name := names.at(tokens, at))}


def _group(words: Sequence[Token], reading: Reading) -> str | None:
    """ "Each arm", "the others" or "the best arm" as an owner."""
    for at, word in enumerate(words):
        after = token_at(words, at + 1)
        if word.has("rest") and word.text.casefold() not in ("otherwise", "else"):
            return REST
        if word.has("worse") and (after.has("arm", "pronoun") or after.kind != "word" or after.has("equals")):
            return WORSE
        if word.has("best", "greedy") and (after.has("arm", "pronoun", "average") or after.kind in ("mark", "number") or after.has("equals", "pay", "link")) and reading.role != "start":
            return BEST if word.has("best") else GREEDY
    return EVERY if any(word.has("each") and _is_each_arm(words[at + 1 : at + 5], reading) for at, word in enumerate(words)) else None


def _is_each_arm(following: Sequence[Token], reading: Reading) -> bool:
    """Unlike "each round" and "each of her 60 plays"."""
    if following and following[0].text == "of" and reading.first in following[:3] and not any(word.has("arm") for word in following):
        return False
    noun = next((word for word in following if not word.has("determiner") and word.text != "of"), None)
    return noun is None and not following or noun is not None and ( noun.has("arm") or not noun.has("round", "times", "pull", "success", "failure") or noun.text.endswith(("ed", "n")) and not noun.has("success", "failure", "round"))


def told_facts(passage: Passage, readings: list[Reading], names: Names) -> Iterator[Fact]:
    by_sentence: dict[Sentence, list[Reading]] = {}
    for reading in readings:
        by_sentence.setdefault(reading.sentence, []).append(reading)
    for sentence, own in by_sentence.items():
        owners = Owners(sentence, own, names)
        for reading in own:
            if reading.first.use is None:
                yield from _facts(reading, owners, passage)


def _facts(reading: Reading, owners: Owners, passage: Passage) -> Iterator[Fact]:
    role, values, names = reading.role, reading.values, owners.names
    is_one = len(values) == 1
    counts_arms = is_one and reading.first.value == len(names.all) > 1 and reading.is_whole and not reading.mention.subjects
    if counts_arms and role != "things" and _counts_arms(reading, owners):
        role = "arms"
    if role == "things":
        if reading.first.value + any(word.has("worse", "rest") for word in reading.mention.tail[:3] + [reading.near(-1)]) == len(names.all):
            take(values, "number of arms")
        elif len(names.all) < 2 or reading.near(-1).has("span"):
            yield Fact("count", reading.first.value, values, passage)
    elif role == "scale":
        take(values, "the reward of a success")
    elif role == "k":
        yield Fact("symbol", ("k", reading.first.value), values, passage)
    elif role == "exploit" and is_one:
        yield Fact("epsilon", 1 - reading.first.value, values, passage)
    elif role in OF_THE_BANDIT:
        if is_one or (role in ("c", "temperature") and reading.sentence.is_request):
            yield from (Fact(role, value.value, [value], passage) for value in values)
            _take_cues(reading)
    elif role:
        yield from _owned(reading, owners, passage)


def _counts_arms(reading: Reading, owners: Owners) -> bool:
    """A number of things, before any is named, that is the number of arms: "four headlines", "of the three"."""
    noun = reading.near(1)
    if reading.near(-1).text in ("the", "all", "these", "those") and not noun.has("unit", "prize"):
        return True
    is_first = not any(at < reading.at for at in owners.named)
    nouns = [word for word in reading.mention.tail[:3] if is_plural(word)]
    is_listed = len(owners.named) > 1 or not owners.named
    return is_first and is_listed and bool(nouns) and (nouns[0].has("arm") or (reading.role in ("count", "level", "rewards") and not nouns[0].has("unit", "prize")) or reading.first.has("spelt") and not nouns[0].has("unit", "prize"))


def _owned(reading: Reading, owners: Owners, passage: Passage) -> Iterator[Fact]:
    role, stated = reading.role, owners.of(reading)
    groups = [[value] for value in reading.values] if len(stated) > 1 else [reading.values]
    clause = owners.clause[reading.at]
    words = [token for token, n in zip(reading.sentence.tokens, owners.clause, strict=True) if n == clause]
    if _is_about_some(reading):
        return
    if stated == [[None]] and len(owners.names.all) > 1 and role in ("total", "failures") and not reading.sentence.has("success", "failure", "prize"):
        return
    is_later = any(token.has("afterwards") and not token.has("namelike") or token.text == "new" and not token_at(reading.sentence.tokens, at + 1).has("arm") and owners.names.find("new") is None for at, token in enumerate(reading.sentence.tokens[: reading.last + 3]))
    has_name = any(owners.clause[at] == clause and at < reading.at for at in owners.named)
    is_loose = role == "pulls" and not has_name and not reading.mention.subjects and len(reading.values) == 1 and not reading.near(2).has("owner") and not reading.near(1).has("owner")
    is_loose |= role == "pulls" and reading.near(1).has("round") and reading.near(1).text != "times" and reading.near(-1).has("span")
    for arms, tokens in zip(stated, groups, strict=False):
        values = [token.value for token in tokens]
        for arm in arms:
            if role == "failure-rate":
                kind, value = "estimate" if reading.sentence.has("observed") else "average", 1 - values[0]
                take([word for word in words if word.has("failure")], "failure rate")
            elif role in ("count", "level"):
                if reading.near(1).has("currency") and role == "count" or arm is None and len(owners.names.all) > 1 and not (role == "count" and reading.near(-1).has("span")):
                    return
                if arm is None and not reading.sentence.has("data", "unit", "pull"):
                    if not reading.sentence.has("equals") or reading.at == 0 and len(reading.sentence.tokens) < 3:
                        return
                kind, value = role, values[0]
            else:
                kind, value = role, values if role == "rewards" else values[0]
            yield Fact(kind, value, tokens, passage, arm, is_later, is_loose and arm not in (EVERY, REST))
    verdict = [word for word in reading.mention.after if word.has("success", "failure")]
    is_whole_lot = any(word.has("each") for word in reading.mention.after) and not any(word.has("rest", "condition") and word.text != "of" for word in reading.mention.after)
    if role == "pulls" and len(verdict) == 1 and is_whole_lot and reading is owners.readings[-1] and len(stated) == 1 and not reading.sentence.is_request:
        yield Fact("failures" if verdict[0].has("failure") else "total", reading.first.value, verdict, passage, stated[0][0], is_later)
    if stated:
        _take_cues(reading)
        if role in COUNTS:
            take([word for word in words if word.has("failure") and role == "failures"], "failures")
        if any(arm == REST or arm == EVERY for arms in stated for arm in arms):
            take([word for word in reading.sentence.tokens if word.has("except")], "all the other arms")


def _is_about_some(reading: Reading) -> bool:
    """ "The last 3 pulls" are not the pulls."""
    return reading.role in COUNTS and reading.near(-1).has("recent") and not reading.sentence.has("afterwards")


def _take_cues(reading: Reading) -> None:
    """Words that say what a number is are not also something asked for."""
    is_near = reading.role in (*MEANS, "start", "gap", "hint", "draw", "preference", "chance", "epsilon", "baseline")
    lead = reading.mention.lead
    cut = max((at for at, word in enumerate(lead) if word.has("aside", "ask", "wh") and not word.has("estimate")), default=-1)
    words = lead[cut + 1 :][-6:] if is_near else lead[cut + 1 :][-2:]
    take([word for word in words if word.has("average", "estimate", "rate", "gap", "bonus", "chance", "expected", "true", "preference", "baseline", "sum", "count") and word.kind == "word"], "what a number is")
    take(reading.mention.subjects if reading.near(-1).is_mark("=") else [], "what a number is")
    if reading.near(-1).kind == "ordinal" and reading.near(-1).value == sympy.S.One:
        reading.near(-1).take("the pulls so far")


def check_unread_events(passage: Passage, names: Names, has_facts: set[Sentence]) -> None:
    """A sentence that tells what an arm did must not be passed over for want of a number."""
    for sentence in passage.sentences:
        if sentence not in has_facts and not sentence.is_request and named_in(sentence, names):
            if sentence.has("success", "failure") and sentence.has("afterwards", "instead"):
                raise Doubt(f"It is not clear what “{sentence.text}” adds to the record.")
