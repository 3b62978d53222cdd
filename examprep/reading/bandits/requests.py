"""What one sentence asks for: in each of its clauses, an arm to choose or the first quantity."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from examprep.reading.bandits.forms import is_past, is_plural, tags_of
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.quantities import HEADS, asks_choice, quantity_at
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

CRITERIA = ("posterior", "average", "expected", "estimate", "best", "greedy", "index", "lowest", "worse")
METHODS = {name: name for name in ("ucb", "thompson", "epsilon-greedy", "softmax")} | {"gradient-bandit": "gradient"}


@dataclass
class Request:
    quantity: str
    words: list[Token]
    sentence: Sentence
    method: str | None = None  # `best` is the truly best arm or the greedy one, as the data allow
    arms: list[str] = field(default_factory=list)

    def has(self, *tags: str) -> bool:
        return has(self.words, *tags)

    @property
    def stretch(self) -> list[Token]:
        """Its words, with the joints between its clauses."""
        return [word for word in self.sentence.tokens if self.words[0].start <= word.start <= self.words[-1].start]

    def unclear(self) -> Doubt:
        return Doubt(f"It is not clear what is wanted in “{self.sentence.text}”.")


def method_in(words: Sequence[Token]) -> str | None:
    named = {method for tag, method in METHODS.items() if has(words, tag)}
    nouns = [noun for word, noun in pairwise(words) if word.has("greedy")]
    if not named and (has(nouns, "learner") or says(nouns, "selection", "rule", "strategy")):
        return "greedy"
    return "gradient" if named == {"gradient", "softmax"} else named.pop() if len(named) == 1 else None


def requests_in(sentence: Sentence, names: Names) -> list[Request]:
    found: list[Request] = []
    for words in asking_clauses(sentence):
        if not found and wants_words(words, sentence):
            return []
        is_yardstick = bool(found) and words[0].has("hindsight")
        if not is_yardstick and (request := request_in(words, sentence, names, is_first=not found)):
            found.append(request)
        elif found and says(words[0], "what", "how much", "how many"):
            words[0].tags |= {"askable"}  # so that the audit reports it
        elif not found or _states(words):
            continue
        elif found[-1].quantity != "choice":
            found[-1].words += words
    return found


def _states(words: list[Token]) -> bool:
    """Whether a later clause tells something, and does not go on with what is asked: "that of B", "3 at τ = 2"."""
    is_item = says(words[0], "of") or words[0].has("name") or words[0].kind == "label"
    rest = words[1 + says(words[1:2], "at") :] if is_item else words
    return has(rest, "equals") and not says(words[0], "that")


def wants_words(words: list[Token], sentence: Sentence) -> bool:
    """A question about ideas, about how something is done, or one that a yes would answer."""
    is_manner = says(words[0], "how") and says(words[1:2], "do", "can", "could", "should", "might")
    is_polar = words[0] is sentence.tokens[0] and words[0].has("yes-or-no") and not sentence.has("wh", "ask")
    has_alternatives = has(words, "comparative") or (says(sentence.tokens, "or") and has(words, "select", "commit"))
    is_polar &= sentence.end == "?" and not has_alternatives and not says(words[1:2], "you")
    return is_manner or is_polar or has(words, "concept")


def request_in(words: list[Token], sentence: Sentence, names: Names, is_first: bool = True) -> Request | None:
    if sentence.has("hoeffding") and has(words, "bound", "chance", "bonus", "count", "margin"):
        take(sentence.tagged(*HEADS), "what is asked")
        return Request("hoeffding", words, sentence)
    is_compared = sentence.has("hindsight") and has(words, "failure", "cost", "shortfall")
    is_behind = has(words, "behind") and not has(words, "worse", "per-round")
    is_compared |= is_behind and sentence.has("always", "expected", "regret")
    if is_compared and sentence.has("best", "regret"):
        take(sentence.tagged("failure", "cost", "shortfall", "count", "expected", "wh", "amount"), "what is asked")
        return Request("regret", words, sentence)
    nouns = [here for here in tagged_spots(words, "regret", "posterior") if here.token.use is None]
    gloss = [here.at for here in nouns if here.previous.is_mark("(") and says(here.after(2), ")")]
    words = words[gloss[0] :] if gloss else words  # "how far behind the best are we (pseudo-regret)?"
    if words[0].has("convert") and (result := [word for word in sentence.tokens if says(word, "into", "to")]):
        given = [word for word in tagged(words, *HEADS) if word.start < result[0].start]
        take(given, "what is given")  # "turn the estimates into probabilities"
    last = [word for word in words if word.kind != "mark"][-2:]
    is_trailing = has(last[1:], "chance") and says(last[:1], "with")  # "It is chosen with probability ..."
    is_amount = says(words[0], "how much", "how many")
    which = next((at for at, word in enumerate(words) if says(word, "which")), 0)
    is_opened = has(words[:which], "ask", "wh", "and") or says(words[which - 1], "with")
    start = 0 if is_opened else which  # "going by the averages which is greedy"
    for here in list(spots(words))[start:]:
        if not (is_trailing or is_amount) and asks_choice(here, names):
            here.token.take("what is asked")
            return choice_in(words, sentence)
        if quantity := quantity_at(here):
            here.token.take("what is asked")
            return Request(quantity, words, sentence)
    idle = ("plain", "common", "determiner", "name", "arm", "prior", "prize", "instead", "drawn", "flat")
    if has([words[0], words[-1]], "update") and all(word.use or word.has(*idle, "update") for word in words):
        take(tagged(words, "update"), "what is asked")
        return Request("update", words, sentence)
    policies = [here.token for here in tagged_spots(words, "policy") if here.previous.has("method")]
    if policies and words[0].has("ask", "wh") and not has(words, "select"):
        policies[0].take("what is asked")
        return Request("probability", words, sentence)
    is_amount |= has(words, "per-round", "trailing")
    if words[0].has("wh") and has(words, "per-round", "trailing") and has(words, "receives") and not has(words, "best"):
        take([words[0], *tagged(words, "receives")], "what is asked")  # "what does it earn per step?"
        return Request("expected", words, sentence)
    return choice_in(words, sentence) if _asks_for_act(words, sentence, names, is_first) and not is_amount else None


def _asks_for_act(words: list[Token], sentence: Sentence, names: Names, is_first: bool) -> bool:
    """A choice that is asked for without a word for the arm: "what does UCB1 do?", "and tomorrow?", "greedy pick"."""
    words = words[:1] + list(takewhile(lambda word: not says(word, "if"), words[1:]))
    is_question = words[0].has("wh") or (is_first and sentence.end == "?")
    if is_question and any(word.has("select") and not word.has("vague") for word in words[1:]):
        return True
    agent = next((at for at, word in enumerate(words) if word.has("method", "greedy")), len(words))
    if has(words[agent + 1 : agent + 4], "select") and (is_first or is_question):
        return not words[0].has("ask") or (words[agent].text.endswith("'s") and len(words) == agent + 2)
    if len(sentence.tokens) < 7 and has(words, "day") and is_first and not has(words, "data", "pronoun", "again"):
        return True
    is_greedy = has(words[:2], "greedy") and len(words) < 7 and not has(words, "data", "equals")
    return (is_greedy and not names.among(words)) or _is_open(words)


def _is_open(words: list[Token]) -> bool:
    """As in "what does she eat?" and "where to?"."""
    is_what = says(words[0], "what", "where") and has(words[1:2], "auxiliary") and not says(words[1], "is")
    is_short = (is_what and len(words) < 8) or (says(words[:2], "where") and len(words) < 6)
    is_short &= not says(words[-1], "be", "been")
    is_amount = has(words[2:], "pay", "prize", "askable", "each", "believed") or any(word.is_value for word in words)
    return is_short and not is_amount


def choice_in(words: list[Token], sentence: Sentence) -> Request:
    """The words after "which arm" may say by what it is to be the best."""
    request = Request("choice", words, sentence)
    free = [word for word in words if word.use is None or word.kind == "formula"]
    criterion = [word for word in sentence.tokens if word.start < words[0].start and says(sentence.tokens[:2], "by")]
    free += tagged(criterion, *CRITERIA)
    take([word for word in criterion if says(word, "alone")], "what is asked")
    measures = tagged(words, "likely", "chance", "select", "average", "expected")
    is_unnamed = has(free, "comparative") and all(says(word, "do") for word in measures)
    if is_unnamed or _is_by_other_measure(free, sentence) or _is_not_of_next_pull(words, sentence):
        raise request.unclear()
    tags = tags_of(free)
    is_top = ("best" in tags and tags & {"estimate", "observed"}) or says(words, "argmax")
    if sentence.has("converge"):
        request.method = "optimal"
    elif "posterior" in tags and tags & {"average", "expected"}:
        request.method = "posterior-mean"
    elif "index" in tags:
        request.method = "ucb"
    elif "greedy" in tags or (is_top and not method_in(words)):
        request.method = "greedy"
    elif "best" in tags and tags.isdisjoint({"chance", "likely", "draw", "select"}) and not method_in(words):
        request.method = "optimal" if tags & {"true", "expected", "optimal"} else "best"
    heads = [word for word in tagged(free, *HEADS, "wh") if not word.has("bonus")]
    take(heads or tagged(free, "greedy", "day"), "what is asked")
    return request


def _is_by_other_measure(words: list[Token], sentence: Sentence) -> bool:
    """The arm that is worse, sure to win, or ahead in something that no method goes by."""
    is_sure = any(word.has("certain") and not says(word, "must", "had to") for word in words)
    is_lower = says(words, "lower", "smaller", "weaker", "poorer") and not sentence.has("tie")
    is_by_other = has(words, "best") and has(words, "bonus", "gap", "variance", "mode", "count", "sum")
    return is_sure or is_lower or is_by_other or has(words, "worse", "regret")


def _is_not_of_next_pull(words: list[Token], sentence: Sentence) -> bool:
    """As in "in which round?", "which has been played most?" and "what would the best arm earn?"."""
    pairs = list(pairwise(words))
    is_when = any(says(word, "which") and noun.has("round") and not noun.has("arm", "period") for word, noun in pairs)
    is_record = any(says(word, "has", "was") and (says(verb, "been") or is_past(verb)) for word, verb in pairs)
    is_record &= has(words, "comparative")
    is_earning = says(words[0], "what") and has(words[1:2], "auxiliary") and has(words, "pay")
    is_earning &= not has(words, "select")
    return is_when or is_record or is_earning or (sentence.has("converge") and says(words, "next"))


def _opening(sentence: Sentence) -> int | None:
    """Where its order or its question word is."""
    places = list(spots(sentence.tokens))
    last = max((here.at for here in places if here.token.has("wh", "ask") and here.previous.is_mark(",:;")), default=0)
    for here in places:
        word, before = here.token, here.previous
        is_first = before.kind == "mark" or before.has("opener") or says(before, "i", "we", "to")
        is_first |= before.subject is not None  # "with T = 2 compute"
        is_first |= word.has("wanted") and word.text.startswith("to ")
        is_order = word.has("ask", "wanted") and not is_inflected(word) and here.following.kind != "number"
        if is_order and is_first and word.use is None:
            return here.at
        is_relative = says(word, "when") or (says(word, "which", "where", "who") and before.is_mark(","))
        if word.has("wh") and not (is_relative and last > here.at):
            return here.at
    return None


def asking_clauses(sentence: Sentence) -> Iterator[list[Token]]:
    """The clauses that ask, without those that give."""
    start = _opening(sentence)
    opener = None if start is None else sentence.tokens[start]
    is_aside, clauses = False, _clauses(sentence, opener)
    for words in clauses:
        is_question = any(word.has("wh") and not word.has("aside") for word in words[:3])
        asks = opener in words or words[0].has("ask") or is_question
        has_data = any(word.use and word.use != "an arm" for word in words)
        is_aside = not asks and (words[0].has("aside") or (is_aside and has_data))
        is_last = opener is None and words is clauses[-1]
        gives = any(word.is_value and word.use and not word.has("index") for word in words)
        is_listed = _is_item(words[0]) and has(words[1:2], "owner", "aside")  # "Q_3 and Q_4 for", "x, y when"
        gives &= not (is_listed or asks or is_last or _names_quantity(words, sentence, opener))
        if not is_aside and not gives and (opener is None or words[-1].start >= opener.start):
            yield words


def _is_item(word: Token) -> bool:
    return word.has("name") or word.kind == "label" or (word.use is None and bool(word.symbol))


def _clauses(sentence: Sentence, opener: Token | None) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for word in sentence.tokens:
        is_joint = word.is_mark(",;:→+&") or (word.has("and") and not says(word, "or")) or says(word, "i.e.", "hence")
        is_own_clause = word.has("ask") or (says(word, "which") and not has(clauses[-1][-1:], "owner"))
        if is_joint or (word is opener and is_own_clause and len(clauses[-1]) > 3):
            clauses.append([])
        if not is_joint:
            clauses[-1].append(word)
    return list(filter(None, clauses))


def _names_quantity(words: list[Token], sentence: Sentence, opener: Token | None) -> bool:
    """Whether a clause with data in it is still about what is wanted: "the regret after 10 pulls is"."""
    if any(word.has("regret", "index", "posterior") and word.use is None for word in words[:3]):
        return True
    if opener is not None:
        return sentence.tokens[0].has("convert") and says(words, "into")
    return sentence.end == "?" and any(word.has("average") and not word.use for word in words[:2])


def steps_asked(sentence: Sentence, piece: Piece) -> list[str]:
    """ "Which steps must have been random? And which may have been?" """
    is_about = piece.has("explore") and piece.own.has("round", "explore")
    is_other = sentence.has("chance", "regret", "estimate", "expected") and not sentence.has("certain")
    is_other |= says(sentence.tokens, "how many")
    words = sentence.tagged("certain", "possible") or sentence.tagged("explore")[:1]
    if not is_about or is_other or not words or not any(_asks_when(here, sentence) for here in spots(sentence.tokens)):
        return []
    take([*words, *sentence.tagged("wh")], "what is asked")
    kinds = ("possibly-exploratory" if word.has("possible") else "exploratory" for word in words)
    return list(dict.fromkeys(kinds))


def _asks_when(here: Spot, sentence: Sentence) -> bool:
    if not here.token.has("wh", "ask"):
        return here.at < 2 and here.token.has("round") and is_plural(here.token) and sentence.has("explore")
    is_pulls = sentence.has("explore") and any(is_plural(word) and word.has("pull", "arm") for word in here.after(4))
    rounds = tagged(here.after(4), "round")
    is_rounds = here.following.has("round") or any(is_plural(word) or here.following.has("each") for word in rounds)
    is_bare = says([here.token, here.following], "which", "where", "when", "those") and not here.following.has("arm")
    is_bare &= sentence.has("certain", "possible")
    return is_pulls or is_rounds or is_bare
