"""All that a part asks for: in its requests, or failing that above it, in passing, by a blank or by a pronoun."""

from dataclasses import replace

from examprep.reading.bandits.facts import WORDS
from examprep.reading.bandits.forms import tags_of
from examprep.reading.bandits.names import GROUPS, Names, index_of
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.quantities import HEADS
from examprep.reading.bandits.requests import (
    Request,
    asking_clauses,
    choice_in,
    method_in,
    request_in,
    requests_in,
    steps_asked,
    wants_words,
)
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import take

MOST_IN_A_CASE = 25  # words


def wishes(piece: Piece, names: Names) -> list[Request]:
    found: list[Request] = []
    for sentence in piece.own.sentences:
        is_rubric = len(sentence.tokens) == 2 and says(sentence.tokens[1], "one")  # "Select one."
        if sentence.is_request and not is_essay(sentence) and not is_rubric:
            is_short = has(sentence.tokens[:1], "and", "again") and len(sentence.tokens) < 6
            is_sequel = found and is_short and names.among(sentence.tokens) and not sentence.has("askable", "wh")
            sequel = [replace(found[-1], words=sentence.tokens, sentence=sentence)] if is_sequel else []
            take(sentence.tokens[:1] if sequel else [], "what is asked")  # "And of west?"
            steps = [Request(kind, sentence.tokens, sentence) for kind in steps_asked(sentence, piece)]
            found += sequel or steps or requests_in(sentence, names)
    open_ended = [line for line in piece.requests if not line.tokens[0].has("yes-or-no")]
    if not found and any(wants_words(line.tokens, line) for line in open_ended):
        return []
    is_bare = not any(line.has("ask", "wh", "askable") for line in piece.own.sentences)
    if not found or (is_bare and all(request.quantity in ("average", "choice") for request in found)):
        found = _from_above(piece, names) or found
    found = found or _in_passing(piece, names) or _of_blanks(piece, names)
    found = found or _trailing_off(piece, names) or _by_options(piece, names) or _by_pronoun(piece)
    found = found or _by_method(piece, names)
    for request in found:
        request.arms = _arms(request, names) if "exploratory" not in request.quantity else []
        request.method = request.method or method_in(request.words) or method_in(request.sentence.tokens)
    for line in piece.requests if found else []:  # how it is to be done is not something more to find
        said = tags_of(word for request in found for word in request.words) & {"regret", "estimate", "posterior"}
        words = line.tagged("method", "averaging", *said)
        take([word for word in words if word.use is None and not word.has("other-ask")], "the method")
    return found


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
    found = requests_in(lead, names)
    owners = tuple(f" of {name}" for name in (*names.all, *GROUPS))
    is_data = any(word.use and word.use.endswith(owners) for word in own)
    for request in found:
        request.words = request.words + ([] if is_data else own)
        request.method = method_in(own) or request.method
    take(tagged(own, "method", "averaging") if found else [], "what is asked")
    return found


def _lead_in(piece: Piece) -> Sentence | None:
    """The request just above a part, or an unfinished line there."""
    lines = [item for passage in piece.scope[:-1] for item in passage.items[-2:] if isinstance(item, Sentence)]
    lines = [line for line in lines if line.is_request and line.end != "?"][-1:] or lines[-1:]
    unfinished = [line for line in lines if line.end == "\n" and line.tokens[-1].kind != "number"]
    return next((line for line in lines if line.is_request or line in unfinished), None)


def _in_passing(piece: Piece, names: Names) -> list[Request]:
    """Where the request itself names nothing ("what do you get?"), what the other sentences say is wanted."""
    unread = [word for line in piece.requests for word in line.tagged("askable") if not word.use]
    if any(map(is_essay, piece.requests)) or not all(word.has("regret") for word in unread):
        return []
    for tags in (("wanted", "claim"), ("regret",), ("index",)):
        for line in piece.own.sentences:
            free = [here.at for here in tagged_spots(line.tokens, *tags) if not here.token.use or here.token.is_value]
            if free and (request := request_in(line.tokens[free[0] :], line, names)):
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
    is_kept = has(words, "estimate", "average", "posterior", "prior", "of-the-way")
    is_kept |= any(word.use == WORDS["beta"] for word in words)
    is_kept &= not has(words, "ucb", "regret", "epsilon", "softmax", "chance", "bonus")
    if piece.earlier or len(piece.requests) != 1 or not is_kept:
        return []
    asking = [word for word in next(asking_clauses(piece.requests[0]), []) if not says(word, "now", "so")]
    idle = ("equals", "link", "plain", "afterwards", "prize", "score", "believed", "object", "day")
    is_pointed = (says(asking[1:3], "it") or has(asking, "believed")) and not says(asking, "did", "was", "before")
    rest = [word for word in asking[1:] if not (word.use or word.has(*idle))]
    if not (asking and asking[0].text.casefold().startswith(("what", "where")) and is_pointed) or rest:
        return []
    take([asking[0], *piece.requests[0].tagged("estimate")], "what is asked")
    return [Request("update", asking, piece.requests[0])]


def _by_method(piece: Piece, names: Names) -> list[Request]:
    """Where a method chooses among arms, a which, who or where that names no quantity asks for its choice."""
    lines = [line for line in piece.requests if not is_essay(line)]
    if len(lines) != 1 or len(names.all) < 2 or not piece.has("ucb", "thompson"):
        return []
    words = [word for clause in asking_clauses(lines[0]) for word in clause]
    is_picking = says(words, "which", "who", "whose", "where", "next", "tomorrow") or has(words[:1], "select")
    is_picking &= not any(word.symbol and word.text != "a" for word in words)
    is_picking &= not says(words[-1:], "right", "correct")
    nouns = [word for word in words if not word.has("method")]
    if not is_picking or has(nouns, *HEADS, "askable", "rule", "concept") or wants_words(words, lines[0]):
        return []
    take([words[0], *tagged(words, "wh")], "what is asked")
    return [choice_in(words, lines[0])]


def _trailing_off(piece: Piece, names: Names) -> list[Request]:
    """The last line may be one that the options complete: "The update moves the mean to"."""
    lines = [line for line in piece.own.sentences[-1:] if not line.is_request]
    is_open = any(says(line.tokens[-1], "is", "now", "becomes", "_", "…") for line in lines)
    is_open |= any(line.end == "\n" for line in lines) and bool(piece.own.section.options)
    found = requests_in(lines[0], names) if is_open and not any(map(is_essay, piece.requests)) else []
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
        found.append(request_in(head.tokens, orders[0], names))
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
