"""What a part asks for: in each clause of a request, an arm to choose or the first quantity, and the arms named."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from examprep.reading.bandits.clauses import asking_clauses, steps_asked
from examprep.reading.bandits.facts import GROUPS, WORDS
from examprep.reading.bandits.names import Names, index_of
from examprep.reading.bandits.places import is_past, tagged_spots, tags_of
from examprep.reading.bandits.quantities import HEADS, asks_choice, quantity_at
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

MOST_IN_A_CASE = 25  # words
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


def requests(piece: Piece, names: Names) -> list[Request]:
    found: list[Request] = []
    if piece.earlier and len(piece.requests) == 1 and _only_changes_data(piece.requests[0]):
        return found
    for sentence in piece.own.sentences:
        is_rubric = len(sentence.tokens) == 2 and says(sentence.tokens[1], "one")  # "Select one."
        if sentence.is_request and not is_essay(sentence) and not is_rubric:
            is_short = has(sentence.tokens[:1], "and", "again") and len(sentence.tokens) < 6
            is_by_role = bool(found) and found[-1].quantity == "probability" and sentence.has("greedy", "leftover")
            is_of_arm = names.among(sentence.tokens) or (is_by_role and not sentence.has("select"))
            is_sequel = found and is_short and is_of_arm and not sentence.has("askable", "wh")
            sequel = [replace(found[-1], words=sentence.tokens, sentence=sentence)] if is_sequel else []
            take(sentence.tokens[:1] if sequel else [], "what is asked")  # "And of west?"
            steps = [Request(kind, sentence.tokens, sentence) for kind in steps_asked(sentence, piece)]
            found += sequel or steps or _of_sentence(sentence, names)
    if not found and any(
        _wants_words(line.tokens, line) for line in piece.requests if not line.tokens[0].has("yes-or-no")
    ):
        return []
    is_bare = not any(line.has("ask", "wh", "askable") for line in piece.own.sentences)
    if not found or (is_bare and all(request.quantity in ("average", "choice") for request in found)):
        found = _from_above(piece, names) or found
    found = found or _in_passing(piece, names) or _of_blanks(piece, names)
    found = found or _trailing_off(piece, names) or _by_options(piece, names) or _by_pronoun(piece)
    for request in found:
        request.arms = _arms(request, names) if "exploratory" not in request.quantity else []
        request.method = request.method or method_in(request.words) or method_in(request.sentence.tokens)
    for line in piece.requests if found else []:  # how it is to be done is not something more to find
        said = tags_of(word for request in found for word in request.words) & {"regret", "estimate", "posterior"}
        words = line.tagged("method", "averaging", *said)
        take([word for word in words if word.use is None and not word.has("other-ask")], "the method")
    return found


def _only_changes_data(request: Sentence) -> bool:
    """As "What if each is pulled 20 times?" does."""
    if len(request.tokens) == 2 and says(request.tokens, "now"):
        return request.has("wh")
    is_supposed = says(request.tokens[:2], "what if", "and if")
    return is_supposed and not any(word.has("wh", "ask", "askable") and not word.use for word in request.tokens[2:])


def _from_above(piece: Piece, names: Names) -> list[Request]:
    """A part may only be one case of the request that leads into it: "Find the regret (a) after 4 rounds; (b) ..." """
    own = [word for line in piece.own.sentences for word in line.tokens]
    lead = _lead_in(piece)
    is_case = has(own, "method", "greedy", "even", "in-turn", "flat", "averaging") or any(word.use for word in own)
    is_own = len(own) > MOST_IN_A_CASE or (piece.earlier and has(own[:2], "redo"))
    if lead is None or is_own or not (is_case or names.among(own)) or any(map(is_essay, [*piece.requests, lead])):
        return []
    if any(word.has("askable") and not word.use and not word.has("method", "averaging") for word in own):
        return []
    for word in lead.tokens:
        word.use = None if word.use == "what is asked" else word.use
    found = _of_sentence(lead, names)
    owners = tuple(f" of {name}" for name in (*names.all, *GROUPS))
    is_data = any(word.use and word.use.endswith(owners) for word in own)
    is_method = [word.text for word in own if word.kind != "mark" and not word.has("and")] == ["greedy"]
    is_method &= not lead.has("method") and not piece.has("epsilon", "epsilon-greedy")
    for request in found:
        request.words = request.words + ([] if is_data or is_method else own)
        request.method = "greedy" if is_method else method_in(own) or request.method
    take(tagged(own, "method", "averaging") if found else [], "what is asked")
    return found


def _lead_in(piece: Piece) -> Sentence | None:
    """The request just above a part, or an unfinished line there."""
    lines = [item for passage in piece.scope[:-1] for item in passage.items[-2:] if isinstance(item, Sentence)]
    lines = [line for line in lines if line.is_request and line.end != "?"][-1:] or lines[-1:]
    return next(
        (line for line in lines if line.is_request or (line.end == "\n" and line.tokens[-1].kind != "number")), None
    )


def method_in(words: Sequence[Token]) -> str | None:
    named = {method for tag, method in METHODS.items() if has(words, tag)}
    named = named or {"greedy" for word, noun in pairwise(words) if word.has("greedy") and _is_manner(noun)}
    return "gradient" if named == {"gradient", "softmax"} else named.pop() if len(named) == 1 else None


def _is_manner(noun: Token) -> bool:
    return noun.has("learner") or says(noun, "selection", "rule", "strategy")


def _of_sentence(sentence: Sentence, names: Names) -> list[Request]:
    found: list[Request] = []
    for words in asking_clauses(sentence):
        if not found and _wants_words(words, sentence):
            return []
        is_yardstick = bool(found) and words[0].has("hindsight")
        if not is_yardstick and (request := _request(words, sentence, names, is_first=not found)):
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


def _wants_words(words: list[Token], sentence: Sentence) -> bool:
    """A question about ideas, about how something is done, or one that a yes would answer."""
    is_manner = says(words[0], "how") and says(words[1:2], "do", "can", "could", "should", "might")
    is_polar = words[0] is sentence.tokens[0] and words[0].has("yes-or-no") and not sentence.has("wh", "ask")
    has_alternatives = has(words, "comparative") or (says(sentence.tokens, "or") and has(words, "select"))
    is_polar &= sentence.end == "?" and not has_alternatives and not says(words[1:2], "you")
    is_origin = says(words[0], "where") and has(words, "due-to")
    return is_manner or is_polar or is_origin or has(words, "concept")


def _request(words: list[Token], sentence: Sentence, names: Names, is_first: bool = True) -> Request | None:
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
    start = (
        0 if has(words[:which], "ask", "wh", "and") or says(words[which - 1], "with") else which
    )  # "going by the averages which is greedy"
    for here in list(spots(words))[start:]:
        if not (is_trailing or is_amount) and asks_choice(here, names):
            here.token.take("what is asked")
            return _choice(words, sentence)
        if quantity := quantity_at(here):
            here.token.take("what is asked")
            return Request(quantity, words, sentence)
    idle = ("plain", "common", "determiner", "name", "arm", "prior", "prize", "instead", "drawn", "flat")
    if words[0].has("update") and all(word.use or word.has(*idle) for word in words[1:]):
        words[0].take("what is asked")
        return Request("update", words, sentence)
    policies = [here.token for here in tagged_spots(words, "policy") if here.previous.has("method")]
    if policies and words[0].has("ask", "wh") and not has(words, "select"):
        policies[0].take("what is asked")
        return Request("probability", words, sentence)
    is_amount |= has(words, "per-round", "trailing")
    if words[0].has("wh") and has(words, "per-round", "trailing") and has(words, "receives") and not has(words, "best"):
        take([words[0], *tagged(words, "receives")], "what is asked")  # "what does it earn per step?"
        return Request("expected", words, sentence)
    return _choice(words, sentence) if _asks_for_act(words, sentence, names, is_first) and not is_amount else None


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
    is_amount = has(words[2:], "pay", "prize", "askable", "each", "believed") or any(word.is_value for word in words)
    return is_short and not is_amount


def _choice(words: list[Token], sentence: Sentence) -> Request:
    """The words after "which arm" may say by what it is to be the best."""
    request = Request("choice", words, sentence)
    free = [word for word in words if word.use is None or word.kind == "formula"]
    criterion = [word for word in sentence.tokens if word.start < words[0].start and says(sentence.tokens[:2], "by")]
    free += tagged(criterion, *CRITERIA)
    take([word for word in criterion if says(word, "alone")], "what is asked")
    is_unnamed = has(free, "comparative") and not has(words, "likely", "chance", "select", "average", "expected")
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


def _in_passing(piece: Piece, names: Names) -> list[Request]:
    """Where the request itself names nothing ("what do you get?"), what the other sentences say is wanted."""
    unread = [word for line in piece.requests for word in line.tagged("askable") if not word.use]
    if any(map(is_essay, piece.requests)) or not all(word.has("regret") for word in unread):
        return []
    for tags in (("wanted", "claim"), ("regret",), ("index",)):
        for line in piece.own.sentences:
            free = [here.at for here in tagged_spots(line.tokens, *tags) if not here.token.use or here.token.is_value]
            if free and (request := _request(line.tokens[free[0] :], line, names)):
                take([word for each in piece.requests for word in each.tagged("wh")], "what is asked")
                return [request]
    return []


def _by_options(piece: Piece, names: Names) -> list[Request]:
    """Where the words name nothing, options that are Beta distributions show what is asked."""
    options = [option.text.chars for option in piece.own.section.options]
    if sum(option.startswith(("Beta(", "β(")) for option in options) < 2 or not piece.own.sentences:
        return []
    line = piece.own.sentences[-1]
    if is_essay(line) or line.has("askable", "danger", "other-ask") or says(line.tokens, "was", "had", "before"):
        return []
    take(line.tagged("wh"), "what is asked")
    return [Request("posterior", line.tokens[-1:], line)]


def _by_pronoun(piece: Piece) -> list[Request]:
    """ "What is it now?" asks for the estimate or the belief, if the text speaks of nothing else."""
    words = [word for passage in piece.scope for word in passage.tokens]
    is_kept = has(words, "estimate", "average", "posterior", "prior") or any(
        word.use == WORDS["beta"] for word in words
    )
    if (
        piece.earlier
        or len(piece.requests) != 1
        or not is_kept
        or has(words, "ucb", "regret", "epsilon", "softmax", "chance")
    ):
        return []
    asking = [word for word in next(asking_clauses(piece.requests[0]), []) if not says(word, "now", "so")]
    rest = [
        word
        for word in asking[1:]
        if not (word.use or word.has("equals", "link", "plain", "afterwards", "prize", "score"))
    ]
    if not (asking and asking[0].text.casefold().startswith(("what", "where")) and says(asking[1:3], "it")) or rest:
        return []
    take([asking[0], *piece.requests[0].tagged("estimate")], "what is asked")
    return [Request("update", asking, piece.requests[0])]


def _trailing_off(piece: Piece, names: Names) -> list[Request]:
    """The last line may be one that the options complete: "The update moves the mean to"."""
    lines = [line for line in piece.own.sentences[-1:] if not line.is_request]
    is_open = any(says(line.tokens[-1], "is", "now", "becomes", "_", "…") for line in lines)
    is_open |= any(line.end == "\n" for line in lines) and bool(piece.own.section.options)
    found = _of_sentence(lines[0], names) if is_open and not any(map(is_essay, piece.requests)) else []
    for request in found:
        request.sentence.is_request = True
    return found


def _of_blanks(piece: Piece, names: Names) -> list[Request]:
    """ "Fill in the table" asks for what the headers of its empty columns name."""
    orders = [line for line in piece.requests if line.has("blanks")]
    sides = (side for passage in piece.scope for sheet in passage.sheets for side in (sheet, sheet.transposed))
    every = (row for side in sides for row in side.rows if orders)
    rows = (row for row in every if all(word.kind == "mark" for cell in row[1:] for word in cell.tokens))
    found = []
    for head in (row[0] for row in rows if row[0].tokens):
        for word in head.tokens:
            word.use = None
        found.append(_request(head.tokens, orders[0], names))
    return [request for request in found if request] if all(found) else []


def _arms(request: Request, names: Names) -> list[str]:
    """The arms that it names, up to where it starts to give data."""
    found: list[str] = []
    stated = {word.subject for word in request.words if word.kind != "call"}  # unlike the blanks of "Q(a) = Q(b) ="
    rest = [word for word in request.sentence.tokens if word.start >= request.words[0].start]
    for here in spots(request.words):
        word, name = here.token, names.at(here)
        if found and word.has("aside") and not word.has("owner"):
            break
        if word.subject and word.subject.base == "A" and word.subject.sub:
            name = names.find(word.name)
        elif not name and word not in stated and (word.kind == "call" or word.symbol):
            is_listed = word.names == ["a"] and sum(each.base == word.base for each in request.sentence.tokens) > 1
            name = names.by_index("a" if is_listed else index_of(word))
        is_given = any((each.use or "").endswith(f" of {name}") for each in rest)
        if name and not (is_given and request.quantity in ("regret", "choice")):
            found.append(name)
            take([] if word.kind == "word" else [word], "what is asked")
    is_range = any(here.previous.kind == "label" and here.following.value for here in tagged_spots(rest, "towards"))
    is_range |= any(here.token.is_mark("…") and names.at(Spot(rest, here.at + 2)) for here in spots(rest))
    is_all = request.quantity == "ucb" and len({*names.among(rest).values()}) == len(names.all) > 1
    return [] if is_range or (is_all and len(found) < len(names.all)) else list(dict.fromkeys(found))
