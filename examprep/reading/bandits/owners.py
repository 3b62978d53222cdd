"""Which arm each number of a sentence is stated for."""

from collections.abc import Sequence

from examprep.reading.bandits.cues import CUES
from examprep.reading.bandits.facts import MEANS, OF_AN_ARM, OPEN, OUTCOMES, TALLIES, WORDS
from examprep.reading.bandits.forms import is_past, is_plural
from examprep.reading.bandits.names import BEST, EVERY, REST, WORSE, Names, index_of
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

Arms = Sequence[str | None]  # several share one value; None where the text names none
ACROSS = ("across", "over", "in", "during", "out of")
LOOK_BACK = 4  # sentences in which the arm that "it" means may stand


class Owners:
    def __init__(self, readings: list[Reading], names: Names) -> None:
        self.readings, self.names = readings, names
        self.sentence, self.line = readings[0].sentence, readings[0].clauses
        named = names.among(self.sentence.tokens).items()
        self.named = {at: name for at, name in named if self.sentence.tokens[at].use != WORDS["pull"]}
        self._runs = self._listed_together()

    def of(self, reading: Reading) -> list[Arms]:
        """The owners of each of its values, or of all of them as one list of rewards. Empty if they do not match."""
        if owners := self._by_symbol(reading):
            return [owners]
        if not reading.is_one and (listed := self._by_list(reading)):
            return [[name] for name in listed]
        if reading.role == "rewards" and self._has_rivals(reading):
            return []
        owners = self._by_words(reading)
        is_owned = len(self.names.all) < 2 or owners[0] not in (None, EVERY)
        if reading.is_one or (reading.role == "rewards" and is_owned):
            return [owners]
        arms = [name for name in self._order(reading) if owners != [REST] or name not in self.named.values()]
        if len(arms) == len(reading.values):
            return [[name] for name in arms]
        return [owners] if reading.role == "rewards" else []

    def _named_above(self) -> list[str]:
        """The names of the sentence before, if it has each once."""
        above = list(self.names.among(self.sentence.previous.tokens if self.sentence.previous else []).values())
        return above if len({*above}) == len(above) else []

    def _order(self, reading: Reading) -> list[str]:
        """That of the arms in a bare list. If they were last named out of their order, the words must say which."""
        told = list(dict.fromkeys(self.named.values())) or self._named_above()
        if len(told) < len(self.names.all) or told == self.names.all or reading.mention.subjects:
            return self.names.all
        return told if self.named or self.sentence.has("as-named") else []

    def _by_symbol(self, reading: Reading) -> Arms:
        """From N(a1), μ_2 or μ*. The subscript of a reward is a time."""
        found = []
        for subject in reading.mention.subjects:
            if subject.kind == "call" or not reading.is_one if reading.role == "rewards" else reading.is_one:
                is_best = "*" in subject.sup and subject.kind == "word" and reading.is_one
                index = "a" if (subject.names or [subject.sub]) == ["a"] else index_of(subject)
                found.append(self.names.by_index(index) or (BEST if is_best else None))
        return [name for name in found if name]

    def _listed_together(self) -> list[list[int]]:
        runs: list[list[int]] = []
        for at in self.named:
            between = self.line.tokens[runs[-1][-1] + 1 : at] if runs else []
            joints = [word for word in between if not word.has("arm") and not says(word, "the")]
            if joints and len(between) < 5 and all(word.is_mark(",/") or word.has("and") for word in joints):
                runs[-1].append(at)
            else:
                runs.append([at])
        return runs

    def _run(self, at: int) -> list[str]:
        """The name there, with those listed beside it."""
        return list(dict.fromkeys(self.named[place] for run in self._runs if at in run for place in run))

    def _by_list(self, reading: Reading) -> list[str]:
        """As in "A, B and C have 1, 2 and 3"."""
        runs = [run for run in self._runs if len(self._run(run[0])) == len(run) == len(reading.values)]
        run = next((run for run in reversed(runs) if run[0] < reading.at), runs[0] if runs else [])
        nearer = [at for at in self.named if run and at < reading.at and (at > run[-1] or run[0] > reading.at)]
        is_own = reading.role == "rewards" and nearer
        return [] if is_own else [self.named[at] for at in run]

    def _by_words(self, reading: Reading) -> Arms:
        clause = reading.clause
        if self._is_for_the_rest(reading):
            return [REST]
        is_shared = has(reading.mention.lead, "same") or says(reading.mention.lead, "share")
        if reading.role in MEANS and is_shared and not self.names.among(clause):
            return [EVERY] if has(reading.here.before(reading.at), "arm") and not has(clause, "leftover") else [None]
        is_each = has([*reading.mention.lead, *reading.mention.tail[:3]], "each")
        if reading.role == "pulls" and reading.near(2).text.endswith("ing") and reading.near(3).has("each"):
            return [None]  # "60 rounds trying each arm"
        if self._is_common(reading) or (reading.role == "pulls" and has(clause, "in-turn", "even") and not is_each):
            return [None]
        if (at := self._in_clause(reading)) is not None:
            run = self._run(at)
            is_shared = reading.role not in (*TALLIES, "rewards", "count") and self._is_whole_clause(at)
            return run if is_shared or has(clause, "each") else [self.named[at]]
        symbols = [each.first.subject for each in self.readings if each.first.subject in clause and each.first.subject]
        symbols = [symbol for symbol in symbols if symbol.symbol and index_of(symbol)]
        if len(symbols) == 1 and (name := self.names.by_index(index_of(symbols[0]))):
            return [name]  # "θ_A = 0.58 from Beta(14, 6)"
        if _counts_the_run(reading) and not self.named:
            return [None]
        is_spread = reading.role in ("pulls", "count") and says(reading.near(-1), *ACROSS)
        if is_spread and not has(reading.mention.tail[:2], "each") and has(clause, "each"):
            return [None]  # "each was used equally often across 90 requests"
        if group := _group(clause, reading):
            return [group]
        is_total = reading.role == "pulls" and has(clause, "sum") and len(self.named) != 1
        return [None] if is_total else self._beyond_clause(reading)

    def _is_common(self, reading: Reading) -> bool:
        """The one start or prior of a sentence that names several arms, but none beside it."""
        is_only = sum(each.role == reading.role for each in self.readings) == 1
        is_only &= len({*self.named.values()}) > 1 or (self.sentence.is_request and says(reading.near(-1), "from"))
        is_plural_noun = says(reading.near(1), "priors") and not self.names.among(reading.mention.tail)
        is_apart = (is_only and self._in_clause(reading) is None) or is_plural_noun
        return reading.role in ("start", "prior") and is_apart and not has(reading.clause, "leftover")

    def _is_whole_clause(self, at: int) -> bool:
        return len({self.line.numbers[place] for run in self._runs if at in run for place in run}) == 1

    def _has_rivals(self, reading: Reading) -> bool:
        """Whether several arms come before the first number, and none beside it: "it prefers A to B and gets 5"."""
        before = {name for at, name in self.named.items() if at < reading.at}
        earlier = [each for each in self.readings if each.at < reading.at]
        is_first = all(each.role in ("", "arms", "things") or says(each.first, "once") for each in earlier)
        return is_first and len(before) > 1 and self._in_clause(reading) is None and not has(reading.clause, "each")

    def _is_for_the_rest(self, reading: Reading) -> bool:
        """As in "every arm but the fourth was pulled 10 times"."""
        clause = reading.clause
        cut = next((word for word in clause[1:] if word.has("except")), None)
        is_only = sum(each.number == reading.number for each in self.readings) == 1
        return cut is not None and has(clause, "each") and (reading.first.start < cut.start or is_only)

    def _in_clause(self, reading: Reading) -> int | None:
        inside = [at for at in self.named if self.line.numbers[at] == reading.number]
        before = max((at for at in inside if at < reading.at), default=None)
        after = next((at for at in inside if at > reading.last), None)
        between = self.line.tokens[reading.last + 1 : after]
        is_bracketed = says(between, ")") and not says(between, "(") and not self._do_names_follow()
        if is_bracketed or (says(between, ":") and reading.role == "pulls"):
            return before  # "oak (9 pulls) or elm", "its four plays are: arm 1, ..."
        if before is None or after is None:
            return after if before is None else before
        is_tied = len(between) < 5 and any(word.has("owner") or word.is_mark("(") for word in between)
        return after if is_tied and not any(word.is_value for word in between) and self._do_names_follow() else before

    def _do_names_follow(self) -> bool:
        """Whether the sentence gives each value before its name: "0.7 for A and 0.4 for B"."""
        value = max((each.last for each in self.readings if each.role in OF_AN_ARM), default=len(self.line.tokens))
        name = max(self.named, default=-1)
        between = self.line.tokens[value + 1 : name]
        return name > value and len(between) < 7 and not any(word.is_mark(",;:") or word.has("wh") for word in between)

    def _beyond_clause(self, reading: Reading) -> Arms:
        lead = reading.here.before(reading.at)
        is_of_run = reading.role == "pulls" and has(reading.clause, "regret") and not says(reading.clause, "it", "its")
        if is_of_run or (reading.role == "rewards" and _is_of_another(reading.here.lead)):
            return [None]
        before = max((at for at in self.named if at < reading.at), default=None)
        after = next((at for at in self.named if at > reading.at), None)
        is_joined = after is not None and not any(word.is_mark(";") for word in self.line.tokens[reading.at : after])
        if after is not None and is_joined and self._do_names_follow():
            return [self.named[after]]
        if before is not None:
            is_first = not any(each.at < reading.at and each.role in OF_AN_ARM for each in self.readings)
            return self._run(before) if is_first and has(lead, "each") else [self.named[before]]
        if reading.role == "pulls" and has(lead, "each") and reading.near(1).has("times"):
            return [_group(lead, reading)]
        if self.named:
            is_same = len({*self.named.values()}) == 1
            is_same &= not says(self.line.tokens[reading.at : after], "then", "and then")
            return [self.named[after] if after is not None and is_same else None]
        has_group = has(lead, "each") or has(lead[:3], "best", "worse", "leftover")
        group = _group(self.line.tokens[: reading.last + 2], reading) if has_group else None
        is_free = reading.role in OPEN or (reading.role in ("prior", "beta", "start") and not has(lead, "possessive"))
        return [group or (None if is_free and not self._is_below_heading() else self._carried(reading))]

    def _may_be_another(self, reading: Reading, line: Sentence) -> bool:
        """Whether that line is only the last in a list of the arms, and no pronoun points at it."""
        above = self.names.among(line.previous.tokens if line.previous else []).values()
        is_other = bool({*above} - {*self.names.among(line.tokens).values()})
        is_last = is_other and all(map(is_plural, line.tagged("select")))
        is_data = any(word.is_value for word in line.tokens)
        is_pointed = has(reading.here.before(reading.at), "possessive")
        return reading.role == "rewards" and is_last and is_data and not is_pointed

    def _is_below_heading(self) -> bool:
        above = self.sentence.previous
        return self.sentence.heading is not None or (above is not None and len(above.tokens) < 4)

    def _carried(self, reading: Reading) -> str | None:
        """The one arm that the heading or the sentences before speak of."""
        is_row = says(self.sentence.tokens[1:2], ":") and not self.sentence.tokens[0].has(*CUES, "data", "unit")
        is_chosen = self.sentence.has("method", "greedy", "explore")
        is_chosen |= says(self.sentence.tokens[1:2], "chosen", "selected")
        is_chosen &= reading.role == "rewards"
        line = None if is_row or is_chosen else self.sentence.previous
        for _ in range(LOOK_BACK):
            if line is None:
                break
            if named := {*self.names.among(line.tokens).values()}:
                return named.pop() if len(named) == 1 and not self._may_be_another(reading, line) else None
            line = line.previous
        return None


def _is_of_another(lead: Sequence[Token]) -> bool:
    """Whether the clause describes an arm of its own: "the arm that gets played", "the earlier one", "whichever"."""
    nouns = tagged_spots(lead, "arm-only", "pronoun")
    is_chosen = says(lead[:1], "the") and has(lead, "select") and (says(lead, "it", "that") or any(map(is_past, lead)))
    is_modified = any(not says(here.previous, "the", "this", "that", "same") and here.at > 0 for here in nouns)
    return bool(nouns and (is_chosen or is_modified) and not says(lead, "same")) or says(lead, "whichever", "winner")


def _counts_the_run(reading: Reading) -> bool:
    """ "Over 300 breaks it played each" counts all the rounds; "for 10 rounds each" does not."""
    lead = reading.mention.lead
    is_span = has(lead[-3:], "span") and not has(lead[-2:], "each") and not reading.near(1).has("times")
    is_opening = not has(lead, "each") or (reading.near(1).has("round") and not says(reading.near(-1), "for"))
    is_each = has(reading.mention.tail[1:3], "each") and not says(reading.near(2), "the", "it")
    return reading.role in ("pulls", "count") and is_span and is_opening and not is_each


def _group(words: Sequence[Token], reading: Reading) -> str | None:
    """ "The others", "the best arm" or "each arm" as an owner."""
    for here in spots(words):
        after = here.following
        is_noun = after.kind != "word" or after.has("arm", "pronoun", "average", "equals", "pay", "link")
        if here.token.has("leftover"):
            return REST
        is_graded = here.token.has("best", "greedy", "worse") and not here.previous.is_value
        is_graded &= not here.token.text.endswith("ly")
        if is_graded and (is_noun or says(here.token, "best")) and reading.role != "start":
            return WORSE if here.token.has("worse") else BEST
    return EVERY if any(here.token.has("each") and _is_each_arm(here, reading) for here in spots(words)) else None


def _is_each_arm(here: Spot, reading: Reading) -> bool:
    """Unlike "each round", "each player", "all three scores" and "each of her 60 plays"."""
    noun = next((word for word in here.after(4) if not word.has("determiner") and not says(word, "of")), None)
    if has([here.previous, here.following], "person") and reading.role in ("pulls", "count"):
        return False
    if noun is reading.first:
        is_counted = says(here.following, "of") or says(here.token, "all") or is_plural(reading.near(1))
        return reading.near(1).has("times") or not is_counted
    if noun is None or noun.has("arm") or (is_past(noun) and noun.has("pull")):
        return True
    return not noun.has("round", "times", "pull", *OUTCOMES)
