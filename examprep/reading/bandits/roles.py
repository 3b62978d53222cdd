"""What each number in a sentence is, from its symbol, its unit, the words before it, or a parallel clause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from examprep.reading.amounts import token_at
from examprep.reading.bandits.names import index_of
from examprep.reading.bandits.wording import as_number, clauses, is_plural, is_unknown, is_whole
from examprep.reading.candidates import Mention, mentions
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token

LEVELS = ("average", "estimate", "expected", "rate", "level", "chance")
SETTINGS = {"temperature": "temperature", "constant": "c", "horizon": "horizon", "baseline": "baseline"}
SETTINGS |= {"gap": "gap", "preference": "preference", "bonus": "hint", "margin": "margin"}
CUES = (*LEVELS, *SETTINGS, "count", "sum", "pull", "success", "failure", "pay", "prize", "draw", "start", "explore", "policy")
MODIFIERS = ("true", "observed", "best")
COUNTS = ("pulls", "total", "failures", "count", "times")
MEANS = ("mean", "average", "estimate")
SYMBOLS = ("estimate", "average", "mean", "pulls", "total", "failures", "gap", "draw", "preference", "c", "risk", "arms")


@dataclass(eq=False)
class Reading:
    """A mention and its role. Beside the roles of a Fact, `count` is a whole number of something unknown."""

    mention: Mention
    at: int
    last: int
    role: str = ""

    @property
    def sentence(self) -> Sentence:
        return self.mention.sentence

    @property
    def values(self) -> list[Token]:
        return self.mention.values

    @property
    def first(self) -> Token:
        return self.mention.values[0]

    @property
    def is_whole(self) -> bool:
        return all(map(is_whole, self.values))

    def near(self, offset: int) -> Token:
        """The token so far before its first value, or after its last."""
        return token_at(self.sentence.tokens, (self.at if offset < 0 else self.last) + offset)


def role_of_words(words: Iterable[Token]) -> str:
    """The role that a noun phrase or a table's header names: "true success rate", "number of wins"."""
    words = list(words)
    tags = {tag for word in words for tag in word.tags}
    if setting := next((role for tag, role in SETTINGS.items() if tag in tags), None):
        return setting
    outcome = "failures" if "failure" in tags else "total" if "success" in tags else ""
    if "count" in tags or any(word.text.casefold() == "times" for word in words[:1]):
        return outcome or ("total" if "prize" in tags else "arms" if "arm-only" in tags and "pull" not in tags and words[-1].has("arm-only") else "pulls")
    if "policy" in tags and not tags & {"average", "estimate", "expected"}:
        return "chance"
    if tags.intersection(LEVELS):
        return _level(words, tags)
    if "sum" in tags:
        return outcome or ("total" if tags & {"prize", "pay"} else "pulls" if tags & {"pull", "round"} else "total")
    if "draw" in tags and not outcome:
        return "draw"
    return outcome or ("rewards" if tags & {"pay", "prize"} else "pulls" if tags & {"pull", "times"} else "start" if "start" in tags else "")


def _level(words: list[Token], tags: set[str]) -> str:
    if "explore" in tags and not tags & {"average", "estimate", "expected", "level"}:
        return "epsilon"
    if "failure" in tags:
        return "failure-rate"
    if "draw" in tags and tags.isdisjoint({"average", "estimate", "chance", "rate"}):
        return "draw"
    if "start" in tags and "true" not in tags:
        return "start"
    if "true" in tags and "observed" not in tags:
        return "mean"
    if tags & {"observed", "estimate"} or any(word.text in ("averaged", "averaging") for word in words):
        return "estimate"
    if tags & {"expected"} and tags & {"pull"} and not tags & {"prize", "pay", "level", "success"}:
        return "pulls"
    return "mean" if tags & {"expected", "chance"} else "average"


def role_of_symbol(symbol: Token) -> str:
    inside = [token for item in symbol.items for token in item]
    if symbol.base in ("E", "𝔼") and inside:
        return "pulls" if inside[0].means("pulls") else "mean"
    if symbol.kind == "call" and symbol.base in ("P", "Pr"):
        return "mean" if any(token.has("success") for token in inside) else ""
    role = next((role for role in SYMBOLS if role in symbol.symbol), "")
    if role in ("estimate", "average", "draw") and ("*" in symbol.sup or symbol.sub.startswith("*")):
        return "mean"
    others = {"share": "chance", "time": "t", "reward": "rewards"}
    return role or next((role for tag, role in others.items() if tag in symbol.symbol), "")


def read_roles(sentences: Sequence[Sentence], has_thompson: bool, known: dict[Token, str]) -> list[Reading]:
    found: list[Reading] = []
    for sentence in sentences:
        _untried_as_zero(sentence)
        places = {token: at for at, token in enumerate(sentence.tokens)}
        own: list[Reading] = []
        for mention in mentions(sentence):
            if not own or own[-1].last + 1 + len(mention.before) < places.get(mention.values[0], 0):  # past numbers that are taken
                start = own[-1].last + 1 if own else 0
                mention.before = [t for t in sentence.tokens[start:] if t.end <= mention.values[0].start and t.kind != "number"]
            at = places.get(mention.values[0])
            if at is None:
                at = next(p for p, token in enumerate(sentence.tokens) if token.end >= mention.values[0].end)
            own += _split(Reading(mention, at, places.get(mention.values[-1], at)))
        for number, reading in enumerate(own):
            reading.role = known.get(reading.first) or _role(reading, own[:number][-12:], found[-12:], has_thompson)
            _pair(own[number - 1] if number else None, reading)
        _find_policy(own)
        found += own
    return found


def _find_policy(readings: list[Reading]) -> None:
    """Chances that sum to 1, in a sentence about choosing, are a policy's."""
    chances = [each for each in readings if each.near(-1).has("chance") or each.first.has("percent") or each.near(-2).has("chance")]
    values = [token.value for each in chances for token in each.values]
    if len(values) > 1 and all(each.role in ("mean", "chance", "epsilon", "level", "average") for each in chances) and sum(values) == 1:
        words = [word for word in chances[0].sentence.tokens[: chances[-1].at] if word.kind == "word"]
        is_paying = any(word.has("pay", "true", "average", "rate", "greedy", "best") and not word.has("select") or word.has("success") and token_at(words, at + 1).has("chance", "owner") for at, word in enumerate(words))
        if any(word.has("select") and word.has("pull") for word in words) and not is_paying:
            for each in chances:
                each.role = "chance"


def _untried_as_zero(sentence: Sentence) -> None:
    """ "Never shown" is a count of 0, in a clause that gives no other number."""
    tokens, numbers = sentence.tokens, clauses(sentence.tokens)
    for at, token in enumerate(tokens):
        if token.has("untried") and not sentence.is_request and token.use is None:
            own = [each for each, number in zip(tokens, numbers, strict=True) if number == numbers[at]]
            is_general = any(each.has("condition", "wh") and each.text.casefold() in ("if", "when", "whenever") or each.text.casefold() in ("that", "an", "any", "until") for each in own)
            is_said = token.text.casefold() not in ("never", "not been") or any(each.has("pull") for each in own) or at == len(tokens) - 1
            if is_said and not is_general and not any(each.kind == "number" for each in own):
                as_number(token, 0, "untried", "spelt")
            elif is_general:
                token.take("untried arms come first")


def _split(reading: Reading) -> list[Reading]:
    """ "Mean 0.6, 20 pulls" and "n = 10, 7 wins" are no lists. Nor is the end of "rewards 1, 0, 1, 2 pulls of B"."""
    mention, values = reading.mention, reading.values
    if len(values) == 2 and reading.at < reading.last and is_whole(values[0]) != is_whole(values[1]):
        counts = reading.near(-1).has("out-of", "count") and is_whole(values[0]) and values[0].value > 1
        if counts or values[1].has("times"):
            between = reading.sentence.tokens[reading.at + 1 : reading.last]
            return [
                Reading(Mention(values[:1], mention.sentence, mention.before, between, mention.subjects), reading.at, reading.at),
                Reading(Mention(values[1:], mention.sentence, between, mention.after, []), reading.last, reading.last),
            ]
    return [reading]


def _role(reading: Reading, earlier: list[Reading], before: list[Reading], has_thompson: bool) -> str:
    first = reading.first
    if not all(value.value is not None and value.value.is_number for value in reading.values):
        return ""
    if earlier and earlier[-1].role in ("arms", "things") and reading.mention.lead == reading.mention.before:
        reading.mention.before = earlier[-1].mention.lead + reading.mention.before  # "the means of the four arms are"
    if first.value is None or first.has("untried", "outcome"):
        return "" if first.value is None else "pulls" if first.has("untried") else "rewards"
    if any(subject.has("alpha", "epsilon", "gamma", "lambda") for subject in reading.mention.subjects):
        return ""
    if first.subject is None and any(word.has("alpha", "gamma") for word in reading.mention.lead[-2:]):
        return ""
    if first.subject and "played" in first.subject.symbol and first.subject.sub and reading.sentence.is_request:
        return ""
    if reading.is_whole and len(reading.values) == 1 and reading.near(1).has("arm-only") and is_plural(reading.near(1)):
        return "arms"
    verbs = [word for word in reading.mention.tail[:5] if not (word.has("equals", "link") or word.text in ("them", "these", "those", "which", "got", "get"))]
    if reading.is_whole and verbs and verbs[0] is not reading.near(1) and verbs[0].has("success", "failure") and not verbs[0].has("arm") and not reading.near(1).text in ("for", "to", "at", "with", "as") and not (len(verbs) > 1 and verbs[1].is_value):
        return "failures" if verbs[0].has("failure") else "total"
    if _counts_things(reading):
        return "things"
    if earlier and earlier[-1].role == "things" and earlier[-1].first.value == len(reading.values) and not _cue(reading, reading.mention.lead) and (earlier[-1].near(-1).has("afterwards", "recent") or earlier[-1].near(-1).kind == "ordinal"):
        earlier[-1].role = "pulls"  # "the next three tips are 8, 2 and 6"
        return "rewards"
    cue = _cue(reading, reading.mention.lead)
    if earlier and earlier[-1].role == "pulls" and earlier[-1].near(-1).has("span") | (earlier[-1].near(-1).kind == "ordinal") and len(reading.mention.before) < 5 and reading.near(-1).has("equals") and not reading.near(1).has("unit"):
        cue = next((c for c in [_cue(earlier[-1], earlier[-1].mention.lead[:-1])] if c in (*MEANS, "total")), cue)  # "the mean of 9 rewards is"
    if reading.near(-1).is_mark("→") and reading.at < 5 and not cue:
        return "rewards"
    if reading.is_whole and reading.near(1).text == "of" and reading.near(2).text in ("them", "these", "those", "which") and not reading.near(3).has("owner"):
        outcome = [word for word in reading.mention.tail + reading.mention.lead[::-1] if word.has("success", "failure", "pay")]
        if outcome:
            return "failures" if outcome[0].has("failure") else "total"
    if role := _by_symbol(reading, cue or _cue(reading, reading.mention.before), earlier, has_thompson):
        return role
    if role := _by_unit(reading, cue, earlier):
        return role
    if first.has("percent") or reading.near(1).has("of-the-time", "chance") or (cue and reading.near(-1).has("chance")):
        if role := _by_chance(reading, earlier):
            return role
    model = _parallel(reading, earlier)
    if cue == "rewards" and model in (*MEANS, "total") and len(reading.values) == 1 and not reading.sentence.has("afterwards") and _has_same_verb(reading, earlier):
        cue = model  # "A pays 2 on average and B pays 3"
    if cue in ("pulls", "total", "failures") and not reading.is_whole:
        cue = _fraction_of(reading, cue)
    if cue == "draw" and not (has_thompson and not reading.is_whole):
        cue = "pulls" if reading.is_whole and reading.first.value > 1 else "rewards"
    if cue in ("total", "failures") and len(reading.values) > 2 and all(value.value in (0, 1) for value in reading.values):
        cue = "rewards" if cue == "total" else ""
    if cue == "average" and model in MEANS:
        cue = model
    role = cue or model or _cue(reading, reading.mention.before) or _by_heading(reading) or _parallel(reading, before, True)
    if role in ("pulls", "failures", "horizon", "arms") and not reading.is_whole and not reading.sentence.has("expected"):
        role = ""
    return role or ("count" if reading.is_whole else "draw" if has_thompson and reading.sentence.has("draw") else "level")


def _counts_things(reading: Reading) -> bool:
    """ "Three parking spots" most likely counts the arms. It is taken only if that turns out so."""
    tail = reading.mention.tail[:3]
    noun = next((at for at, word in enumerate(tail) if is_plural(word)), None)
    if noun is None or len(reading.values) > 1 or not reading.is_whole or reading.first.has("times") or reading.mention.subjects:
        return False
    if any(word.has("owner", "determiner", "equals", "unit") and not word.has("arm") or word.kind != "word" for word in tail[: noun + 1]):
        return False
    is_small = 1 < reading.first.value <= 10 and (reading.first.has("spelt") or tail[noun].has("arm") or reading.near(-1).text in ("the", "all"))
    is_data = tail[noun].has("prize", "currency") or (tail[noun].has("arm-only") and not any(word.has("worse", "rest") for word in tail))
    return is_small and not is_data and not (tail[noun].has("pull") and (reading.near(-1).has("afterwards") or tail[0].has("afterwards")))


def _has_same_verb(reading: Reading, earlier: list[Reading]) -> bool:
    verbs = {word.text for word in reading.mention.lead if word.has("pay")}
    return any(word.text in verbs for each in earlier for word in each.mention.lead)


def _fraction_of(reading: Reading, cue: str) -> str:
    if cue == "pulls":
        return cue if any(token.has("expected") for token in reading.mention.lead) else ""
    is_sum = any(token.has("sum") for token in reading.mention.lead + reading.mention.tail)
    return cue if is_sum else "failure-rate" if cue == "failures" else "average" if reading.first.has("percent") else ""


def _cue(reading: Reading, words: list[Token]) -> str:
    """The role named by the noun phrase nearest before it, with any "true" or "on average" around."""
    words = [word for word in words if word.kind in ("word", "mark", "label") and word.use is None]
    last = next((at for at in reversed(range(len(words))) if _is_cue(words, at)), None)
    trailing = [word for word in reading.mention.tail[:4] if word.text in ("on average", "in expectation", "in total", "altogether", "in all")]
    if last is None:
        return role_of_words(trailing) if trailing and not trailing[0].has("sum") else ""
    first = last
    for at in range(last - 1, max(last - 7, -1), -1):
        if words[at].has(*CUES, *MODIFIERS) and _is_cue_or_modifier(words, at):
            first = at
        elif not (words[at].text.casefold() in ("of", "the", "its", "their", "per", "a", "an", "is", "are", "has", "have") or words[at].has("arm") or (is_unknown(words[at]) and first - at == 1)):
            break
    phrase = words[first : last + 1] + [word for word in words if word.has("true", "observed")] + trailing
    phrase += [word for word in words if word.has("start") and not reading.sentence.has("prior")]  * any(w.has(*LEVELS) for w in phrase)
    role = role_of_words(phrase)
    if role == "rewards" and any(word.has("true") for word in phrase):
        return "mean"
    return role


def _is_cue(words: list[Token], at: int) -> bool:
    """The "played" of "the mean of the arms played is" is not what the number measures; nor is a stray "take"."""
    word = words[at]
    is_vague = word.text.casefold() in ("take", "use", "using", "run", "running", "give", "given", "get", "see", "call", "order", "in order", "result")
    is_owner = word.has("pull", "prize", "pay") and any(w.has(*LEVELS, "sum", "count") for w in words[max(at - 7, 0) : at]) and words[-1].has("equals") and not word.text.endswith("ed") and at < len(words) - 1 and any(w.has("span") for w in words[max(at - 3, 0) : at])
    is_unit = at == 0 and word.has("unit") and (is_plural(word) or word.has("times"))
    return word.has(*CUES) and not (is_vague and at < len(words) - 1) and not is_owner and not (is_unit and len(words) > 2 and not words[1].is_mark(":=") and not words[1].has("equals", "owner")) and not word.has("explore", "policy") or word.has("policy") and at > len(words) - 3


def _is_cue_or_modifier(words: list[Token], at: int) -> bool:
    return not (words[at].has("pull") and words[at].text.endswith("ed") and not words[at].has("draw", "observed"))


def _by_symbol(reading: Reading, cue: str, earlier: list[Reading], has_thompson: bool) -> str:
    subject = reading.mention.subjects[-1] if reading.mention.subjects else None
    if subject is None or subject.kind not in ("word", "call") or (reading.near(-1).is_mark(":") and reading.near(-2) is subject and len(subject.text) == 1 and subject.text not in "nNQμ"):
        return ""
    role = role_of_symbol(subject)
    if cue == "horizon" and subject.text in "nNTH" and len(reading.values) == 1:
        return cue
    if cue in ("temperature", "c") and (len(subject.base) == 1 or subject.has("temperature", "constant")):
        return cue
    if subject.has("temperature") or (subject.text in ("T", "β") and reading.sentence.has("softmax") and not reading.sentence.has("inverse")):
        return "temperature"
    if not role and (subject.sub or subject.kind == "call") and len(subject.base) > 1:
        return role_of_words([subject])
    twin = next((each.role for each in reversed(earlier) if any(s.base == subject.base and s.sup == subject.sup for s in each.mention.subjects)), "")
    if subject.has("start"):
        return "start"
    if role in (*MEANS, "draw"):
        if subject.base == "θ" and not twin and cue not in MEANS:
            return "draw" if has_thompson and (cue == "draw" or reading.sentence.has("draw")) else "mean"
        if role == "draw" and not has_thompson:
            return "estimate"
        is_firm = cue in ("mean", "estimate", "start", "baseline") and not (role == "estimate" and cue == "mean" and not reading.sentence.has("true"))
        return cue if is_firm or (cue == "average" and subject.base == "θ") else twin or role
    is_bare = index_of(subject) is None and len(reading.values) == 1
    if role == "arms" and reading.near(-3).has("round"):
        return "k"
    if role == "pulls" and is_bare and subject.text == "T":
        return "horizon"
    if role == "rewards" and cue in (*MEANS, "total"):
        return cue
    return role if role != "arms" or reading.is_whole else ""


def _by_unit(reading: Reading, cue: str, earlier: list[Reading]) -> str:
    """From the noun that it counts: "12 pulls", "3 more wins", "clicked 9 times"."""
    tail = [word for word in reading.mention.tail[:4] if not word.has("afterwards") and word.text not in ("total", "independent")]
    if reading.first.has("times"):
        return _times(reading, cue, earlier)
    if reading.near(1).is_mark("×") or reading.near(1).text == "x":
        return "pulls" if reading.is_whole else ""
    if not tail or tail[0].kind != "word":
        return ""
    noun = tail[1] if len(tail) > 1 and tail[1].has("unit", "arm") and (is_unknown(tail[0]) or tail[0].has("arm")) and not is_plural(tail[0]) and is_plural(tail[1]) else tail[0]
    if not reading.is_whole:
        return role_of_words(tail[:2]) if noun.has("average", "rate") and noun.text != "on average" and not cue in MEANS else ""
    is_noun = is_plural(noun) or reading.first.value == 1 or noun.text == "armed" or not cue
    if noun.has("times") and not (noun.text == "time" and reading.first.value != 1):
        return _times(reading, cue, earlier)
    if noun.has("success", "failure") and (is_noun or noun.text.endswith("ed")):
        return "failures" if noun.has("failure") else "total"
    if noun.has("round") and reading.near(-2).has("horizon"):
        return "horizon"
    if noun.has("arm-only") or (noun.has("arm") and is_plural(noun) and not noun.has("pull", "currency") and not cue == "pulls"):
        return "arms" if len(reading.values) == 1 and (is_plural(noun) or noun.text in ("armed", "arm") and not reading.near(2).kind == "label") else ""
    if noun.has("pull", "round") and is_noun and not (cue in MEANS and reading.near(-1).has("equals") and reading.first.value <= 1):
        return cue if cue in ("total", "failures") and reading.near(-1).has("success", "failure") else "pulls"
    if noun.has("prize") and is_plural(noun) and len(reading.values) == 1:
        is_sum = reading.near(-1).kind != "ordinal" and cue in ("rewards", "total") and any(each.role == "pulls" for each in earlier[-1:]) or reading.near(2).has("out-of") and reading.near(3).kind == "number"
        return "total" if is_sum else "pulls"
    if is_plural(noun) and is_unknown(noun) and reading.near(-1).has("span") and cue not in ("total", "failures") and not reading.near(-2).has(*CUES):
        return "pulls"
    return ""


def _times(reading: Reading, cue: str, earlier: list[Reading]) -> str:
    """So many times what? The verb says, or that of the clause before."""
    lead, tail = reading.mention.lead, reading.mention.tail
    verbs = [word for word in lead if word.has("success", "failure", "pull", "pay", "nothing")]
    if reading.near(-1).kind == "number" and reading.near(-1).value in (0, 1) and earlier:  # "paid 1 six times"
        earlier[-1].role = "scale"
        return "total" if reading.near(-1).value else "failures"
    if verbs:
        verb = verbs[-1]
        return "failures" if verb.has("failure", "nothing") else "pulls" if verb.has("pull") and not verb.has("success") else "total"
    if any(word.has("success", "failure") for word in tail[:3]):
        return "failures" if any(word.has("failure") for word in tail[:3]) else "total"
    has_verb = any(is_unknown(word) and word.text.endswith("ed") for word in lead)
    counts = [each.role for each in earlier if each.role in COUNTS and (each.first.has("times") or each.near(1).has("times"))]
    return "count" if has_verb and counts else counts[0] if counts and len({*counts}) == 1 else "pulls"


def _by_chance(reading: Reading, earlier: list[Reading]) -> str:
    """A chance of what? Of exploring, of playing an arm, or of a reward."""
    tokens, numbers = reading.sentence.tokens, clauses(reading.sentence.tokens)
    number = numbers[reading.at]
    for wanted in (number, number + 1, number - 1):
        words = [token for token, n in zip(tokens, numbers, strict=True) if n == wanted and token.kind == "word"]
        tags = {tag for word in words for tag in word.tags}
        if wanted != number and any(t.is_value for t, n in zip(tokens, numbers, strict=True) if n == wanted):
            continue
        if tags & {"average", "estimate", "rate", "observed"}:
            return ""
        if "explore" in tags and not tags & {"pay", "success"}:
            return "epsilon"
        if tags & {"failure", "nothing"} and "success" not in tags:
            return "failure-rate"
        if tags & {"success", "pay"}:
            is_past = any(word.has("success", "pay") and word.text.endswith(("ed", "won", "paid")) for word in words)
            return "average" if is_past and "chance" not in tags else "mean"
        if "greedy" in tags:
            return "exploit"
        if any(word.has("pull") and word.has("select") for word in words):
            return "chance"
        if twin := next((each.role for each in reversed(earlier) if each.role in ("chance", "mean", "average", "estimate", "failure-rate")), ""):
            return twin
    return ""


def _parallel(reading: Reading, earlier: list[Reading], is_across: bool = False) -> str:
    """The role of the earlier number that stands most like it, as in "north 0.55 from 40 visits and south 0.5 from 10"."""
    models = [each for each in earlier if each.role not in ("", "prior", "posterior", "beta", "things", "scale", "arms", "t", "c", "horizon", "epsilon", "exploit", "temperature")]
    models = [each for each in models if reading.is_whole or each.role not in ("pulls", "failures", "count")]
    if not models:
        return ""
    previous = None if is_across else earlier[-1]

    def likeness(model: Reading) -> float:
        place = earlier.index(model)
        follows = previous is not None and place > 0 and earlier[place - 1].role == previous.role
        return (
            2 * (model.near(-1).text == reading.near(-1).text and reading.near(-1).text != ".")
            + 1.5 * (model.near(1).text == reading.near(1).text and model.near(1).kind == "word")
            + 1.5 * (model.is_whole == reading.is_whole) * (model.role not in (*MEANS, "total", "rewards")) + 1.5 * (model.role in (*MEANS, "total", "rewards")) * (1 if model.is_whole == reading.is_whole else 0.6)
            + 1.5 * (model.near(1).text == reading.near(1).text and model.near(1).has("out-of"))
            - 2 * (previous is not None and model is previous and len({each.role for each in models}) > 1)
            + (len(model.values) > 1) * (len(reading.values) > 1)
            + follows
            + (not is_across and model is models[-1] and model.role not in [each.role for each in models[:-1]] and len({each.role for each in models}) == 1)
            + 0.5 * (model is models[0] and not is_across)
        )

    best = max(reversed(models), key=likeness)
    is_other_clause = is_across or clauses(reading.sentence.tokens)[best.at] != clauses(reading.sentence.tokens)[reading.at] or best is not previous or reading.near(-1).kind in ("label",) or is_unknown(reading.near(-1))
    return best.role if is_other_clause and likeness(best) >= (3.5 if is_across else 1) else ""


def _by_heading(reading: Reading) -> str:
    heading = reading.sentence.heading or (reading.sentence.previous if reading.at < 3 else None)
    if heading is None or (heading is not reading.sentence.heading and not heading.tokens[-1].is_mark(":")):
        return ""
    return _cue(reading, heading.tokens)


def _pair(earlier: Reading | None, reading: Reading) -> None:
    """Two counts joined by "of" or "in" are a part and its whole: "18 of its 30 patients", "chosen in 60 of 100 rounds"."""
    if earlier is None or not (earlier.is_whole and reading.is_whole) or len(earlier.values) != len(reading.values):
        if earlier and earlier.role in MEANS and reading.is_whole and reading.role in ("count", *MEANS) and _is_linked(earlier, reading):
            reading.role = "pulls"
        elif earlier and earlier.role == "rewards" and len(earlier.values) == 1 and reading.role == "pulls" and _is_linked(earlier, reading) and reading.first.value > 1 and not reading.sentence.has("each"):
            earlier.role = "total"
        return
    opener = next((word for word in reversed(earlier.mention.lead) if not word.has("determiner") and word.kind != "ordinal"), None)
    if opener and opener.text.casefold() in ("of", "out of", "among") and earlier.role in ("count", "pulls") and earlier.mention.lead[0] is opener:
        earlier.role = "pulls"  # "Of 40 coupons, 11 are redeemed"
    if not _is_linked(earlier, reading) or reading.role == "arms":
        return
    if earlier.role in MEANS:
        reading.role = "pulls"
    elif earlier.role == "pulls":
        reading.role = "horizon"
    elif earlier.role in ("total", "failures", "count", "rewards", "level"):
        earlier.role, reading.role = "failures" if earlier.role == "failures" else "total", "pulls"


def _is_linked(earlier: Reading, reading: Reading) -> bool:
    between = reading.sentence.tokens[earlier.last + 1 : reading.at]
    words = [word for word in between if not word.has("determiner", "sum")]
    return 0 < len(words) <= 3 and words[-1].has("out-of") and not any(word.is_mark(",;:") or word.has("and") for word in words)
