"""What a part asks for: in each clause of a request, the first thing that can be found, and the arms named with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from examprep.reading.amounts import token_at
from examprep.reading.audit import is_essay
from examprep.reading.bandits.names import Names, index_of
from examprep.reading.bandits.roles import role_of_symbol
from examprep.reading.bandits.wording import is_plural
from examprep.reading.paper import Doubt, Piece, Sentence
from examprep.reading.tokens import Token, take

METHODS = {"ucb": "ucb", "thompson": "thompson", "epsilon-greedy": "epsilon-greedy", "gradient-bandit": "gradient", "softmax": "softmax"}
HEADS = ("regret", "gap", "bonus", "index", "ucb", "posterior", "distribution", "mode", "variance", "chance", "likely", "estimate")
HEADS += ("average", "expected", "rate", "level", "preference", "baseline", "count", "prize", "bound", "hoeffding")
PHRASE = (*HEADS, "true", "observed", "realised", "sum", "success", "pull", "averaging", "weighting")


@dataclass
class Request:
    """`quantity` is one of a problem file's, or `average` or `distribution`, which the data must settle."""

    quantity: str
    words: list[Token]
    sentence: Sentence
    arms: list[str] = field(default_factory=list)
    method: str | None = None

    def has(self, *tags: str) -> bool:
        return any(word.has(*tags) for word in self.words)


def requests(piece: Piece, names: Names) -> list[Request]:
    found: list[Request] = []
    others = [line for line in piece.own.sentences if not line.is_request and _opens(line) is not None and line.has("ask", "wanted") and line.tokens[_opens(line) or 0].has("ask", "wanted") and line.tokens[_opens(line) or 0].text.casefold() in ("need", "want", "wants", "find", "express", "compute", "calculate", "i need", "i want")]
    for sentence in sorted([*piece.requests, *others], key=lambda line: line.tokens[0].start):
        if is_essay(sentence):
            continue
        if steps := _exploratory(sentence, piece):
            found += steps
            continue
        own: list[Request] = []
        for words in _segments(sentence):
            request = _request(words, sentence, names)
            if request is None and own and not own[-1].quantity == "choice" and not any(word.has("equals") for word in words):
                own[-1].words += words
            elif request:
                own.append(request)
        for request in own:
            request.arms = _arms(request, names)
            request.method = request.method or method_in(request.words) or method_in(sentence.tokens)
        found += own
    return found or _in_passing(piece, names)


def _in_passing(piece: Piece, names: Names) -> list[Request]:
    """Where the request itself names nothing ("what do you get?"), what the other sentences say is wanted."""
    if any(is_essay(line) or any(t.has("askable") and not t.use and not t.has("regret") for t in line.tokens) for line in piece.requests):
        return []
    for tags in (("wanted", "claim"), ("regret",)):
        for line in piece.own.sentences:
            at = next((at for at, token in enumerate(line.tokens) if token.has(*tags) and token.use is None), None)
            request = None if at is None else _request(line.tokens[at:], line, names)
            if request:
                take([token for each in piece.requests for token in each.tagged("wh")], "what is asked")
                request.arms, request.method = _arms(request, names), request.method or method_in(line.tokens)
                return [request]
    return []


def method_in(words: Sequence[Token]) -> str | None:
    named = list(dict.fromkeys(method for word in words for tag, method in METHODS.items() if word.has(tag)))
    if {*named} == {"gradient", "softmax"}:
        return "gradient"
    return named[0] if len(named) == 1 else None


def _opens(sentence: Sentence) -> int | None:
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        before = token_at(tokens, at - 1)
        is_first = before.kind == "mark" or before.has("opener") or before.text.casefold() in ("i", "we", "to")
        is_relative = token.text in ("which", "where", "when", "who") and before.is_mark(",") and any(t.has("wh", "ask") and token_at(tokens, p - 1).is_mark(",:;") for p, t in enumerate(tokens) if p > at)
        is_order = token.has("ask", "wanted") and is_first and not token.text.endswith(("ed", "ing", "s")) and not token_at(tokens, at + 1).is_value and token.use is None
        if is_order or (token.has("wh") and not is_relative and not (token.text.casefold() == "when" and any(t.has("wh") for t in tokens[at + 1 :]))):
            return at
    return None


def _segments(sentence: Sentence) -> Iterator[list[Token]]:
    """The clauses that ask, without those that give."""
    tokens = sentence.tokens
    start = _opens(sentence)
    segments: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if token.is_mark(",;:→") or (token.has("and") and token.text != "or") or token.text in ("i.e.", "hence"):
            segments.append([])
        else:
            segments[-1].append(token)
            if at == start and len(segments[-1]) > 4 and token.has("ask"):
                segments[-1:] = [segments[-1][:-1], [token]]
    is_aside = False
    for words in filter(None, segments):
        asks = any(word.has("wh") and word.text not in ("where", "when") for word in words[:3]) or (start is not None and tokens[start] in words) or words[0].has("ask")
        is_aside = not asks and (words[0].has("aside") or (is_aside and any(word.use for word in words)))
        gives = any(word.is_value and word.use for word in words) and not asks and (start is not None or words is not segments[-1] and not any(word.has("regret", "index", "ucb") for word in words))
        if not is_aside and not gives and (start is None or words[-1].start >= tokens[start].start):
            yield words


def _request(words: list[Token], sentence: Sentence, names: Names) -> Request | None:
    if any(word.has("explain") for word in words[:2]):
        return None
    if any(word.has("hindsight") for word in sentence.tokens) and any(word.has("failure", "cost") or word.text in ("less", "fewer", "give up") for word in words) and sentence.has("best"):
        take([word for word in sentence.tokens if word.has("failure", "cost", "count", "expected") or word.text in ("less", "fewer", "How much")], "regret")
        return Request("regret", words, sentence)
    for at, word in enumerate(words):
        if _asks_choice(words, at, names):
            return _choice(words, at, sentence)
        if quantity := _quantity(words, at):
            take([each for each in words if each.has(*HEADS) and each.kind in ("word", "call") and not each.has("variance", "bound", "mode") and each.text not in ("ratio",)], "what is asked")
            word.take("what is asked")
            return Request(quantity, words, sentence)
    if any(word.has("select") and word.text not in ("do", "does", "doing", "get", "see", "use", "take") for word in words[1:]) and (words[0].has("wh") or sentence.end == "?") or any(w.text in ("does", "do") for w in words[2:]) and method_in(words):
        return _choice(words, 0, sentence)
    return None


def _asks_choice(words: list[Token], at: int, names: Names) -> bool:
    word, before, after = words[at], token_at(words, at - 1), token_at(words, at + 1)
    text = word.text.casefold()
    if text in ("which", "who") or (text == "where" and any(w.has("select") and w.text not in ("does", "do") for w in words)):
        following = [w for w in words[at + 1 : at + 5] if not w.has("equals", "determiner")][:1]
        return not any(w.has(*HEADS) and not w.has("arm", "method", "likely") for w in following) or any(w.has("best") or w.text in ("more", "most") for w in words[at : at + 4])
    if "played" in word.symbol and word.sub and word.base == "A" and names.find(word.name) is None:
        return True
    if word.has("likely") and (text in ("likelier", "likeliest") or before.text in ("more", "most")):
        return True
    if not word.has("arm") or word.kind != "word" or (after.has(*HEADS) and not after.has("method")) or names.at(words, at) or (at + 1 < len(words) and names.at(words, at + 1)):
        return False
    lead = [w for w in words[max(at - 4, 0) : at]]
    is_object = any(w.has("owner", "each") or w.text in ("an", "this", "that") for w in lead) or word.text.endswith("'s") or (is_plural(word) and not before.has("greedy", "best"))
    is_picked = after.has("method") or before.has("greedy", "best", "select", "wh") or any(w.has("select", "likely", "greedy", "best", "method") for w in words[at + 1 :]) or words[0].text.casefold() in ("decide", "choose", "select", "pick")
    return not is_object and is_picked and not any(w.has("level", "estimate", "average", "chance") for w in words[at + 1 : at + 2])


def _choice(words: list[Token], at: int, sentence: Sentence) -> Request:
    """The words after "which arm" may say by what it is to be the best."""
    request = Request("choice", words, sentence)
    free = [word for word in words if word.use is None or word.kind == "formula"]
    tags = {tag for word in free for tag in word.tags}
    if "best" in tags and tags & {"bonus", "gap", "regret", "variance", "mode", "count"} or "worse" in tags or "regret" in tags:
        raise Doubt(f"It is not clear how to choose the arm in “{sentence.text}”.")
    if sentence.has("converge"):
        request.method = "optimal"
    elif "posterior" in tags and tags & {"average", "expected"}:
        request.method = "posterior-mean"
    elif "index" in tags:
        request.method = "ucb"
    elif "greedy" in tags or ("best" in tags and tags & {"estimate", "observed"} and not method_in(words)):
        request.method = "greedy"
    elif "best" in tags and not tags & {"chance", "likely", "draw", "select"} and not method_in(words):
        request.method = "optimal" if tags & {"true", "expected"} or any(w.text == "optimal" for w in words) else "best"
    take([word for word in free if word.has(*HEADS) or word is words[at]], "what is asked")
    return request


def _quantity(words: list[Token], at: int) -> str | None:
    word = words[at]
    if word.kind == "formula" and word.has("index", "bonus"):
        return "ucb" if word.has("index") else "bonus"
    if word.use:
        return None
    if word.kind in ("word", "call") and not word.has(*HEADS) and (by_symbol := _by_symbol(word)):
        return by_symbol
    if not word.has(*HEADS) or (at == 0 and word.has("ask") and token_at(words, 1).has("determiner") and not word.has("estimate")):
        return None
    end = at + 1
    while end < len(words) and (words[end].has(*PHRASE) or (words[end].text in ("of", "the", "its", "on") and word.has("average", "expected", "mode", "variance", "bound", "level"))) and words[end].use is None:
        end += 1
    phrase = [*(w for w in words[max(at - 2, 0) : at] if w.has("true", "observed", "realised", "sum")), *words[at:end]]
    tags = {tag for each in phrase for tag in each.tags}
    rest = {tag for each in words if each.use is None for tag in each.tags}
    if "hoeffding" in rest:
        return "hoeffding"
    if "regret" in tags:
        take([each for each in phrase if each.has("bound")], "what is asked")
        return "regret-bound" if "bound" in rest else "realised-regret" if "realised" in rest else "regret"
    for tag, quantity in (("gap", "gap"), ("bonus", "bonus"), ("preference", "preference"), ("index", "ucb")):
        if tag in tags:
            return quantity
    if "ucb" in tags:
        is_agent = any(w.has("select") for w in words[end:]) or any(w.has(*HEADS) and w.use is None for w in words[end:]) or token_at(words, at - 1).has("aside", "owner") and not words[0].has("ask")
        return "ucb" if tags & {"level", "prize", "bound", "estimate"} or not is_agent else None
    if tags & {"variance", "mode"}:
        take([each for each in phrase if each.has("variance", "mode")], "what is asked")
        return "posterior-variance" if "variance" in tags else "posterior-mode"
    if "posterior" in tags:
        return "posterior-mean" if tags & {"average", "expected", "estimate"} or any(w.text == "predictive" for w in words) else "posterior"
    if "count" in tags:
        return "pulls-bound" if "bound" in rest else "pulls" if rest & {"pull"} or "times" in word.text or "often" in word.text else None
    if "baseline" in tags and not word.text.endswith("'s"):
        return "baseline"
    if tags & {"chance", "likely"} and not tags & {"observed", "estimate", "expected", "average"}:
        return "average" if any(w.has("success", "pay") and not w.has("select", "ask") and w.use is None for w in words) and not rest & {"select"} else "probability"
    if "distribution" in tags:
        return "distribution"
    if tags & {"estimate", "observed"} and "true" not in tags:
        return "estimate"
    if tags & {"expected", "true"} or (tags & {"prize", "average"} and rest & {"expected", "per-round"}) or "prize" in tags and any(w.text == "on average" for w in words):
        return "pulls" if "pull" in tags and "prize" not in tags and "count" in rest else "expected"
    return "average" if tags & {"average", "rate", "level"} else None


def _by_symbol(word: Token) -> str | None:
    if word.base in ("P", "Pr", "π") and (word.kind == "call" or word.base == "π"):
        return "probability"
    if word.base in ("R", "R̄", "L", "Reg") and word.sub and word.kind == "word" and (word.sub in "TnN" or word.sub.isdecimal() and int(word.sub) > 9):
        return "regret"
    if word.names == ["α", "β"] or word.text.casefold() in ("beta", "betas"):
        return "posterior"
    role = role_of_symbol(word) if word.text not in ("p", "m", "h", "T", "n") else ""
    return {"estimate": "estimate", "mean": "expected", "gap": "gap", "preference": "preference", "average": "average"}.get(role)


def _arms(request: Request, names: Names) -> list[str]:
    """The arms that it names, up to where it starts to give data."""
    words, found = request.words, []
    for at, word in enumerate(words):
        name = names.at(words, at)
        if word.kind == "call" or (word.kind == "word" and word.symbol and word.sub and not name):
            name = names.by_index(index_of(word) or "") if not any(t.subject is word for t in words) else None
            take([word] if name else [], "what is asked")
        if word.subject and word.subject.base == "A" and word.subject.sub:
            name = names.find(word.name)
            take([word] if name else [], "what is asked")
        if word.text in ("if", "given", "when", "assuming", "after", "where") and at > 1 and found:
            break
        found += [name] if name else []
    return list(dict.fromkeys(found))


def _exploratory(sentence: Sentence, piece: Piece) -> list[Request]:
    """ "Which steps must have been random? And which may have been?" """
    tokens = sentence.tokens
    is_about = any(passage.has("explore") for passage in piece.scope) and any(line.has("round") or line.has("explore") for line in piece.own.sentences)
    asks_when = any(t.text.casefold() in ("which", "where", "when", "list", "identify", "what", "find", "give", "name") and (any(u.has("round") and (is_plural(u) or u is tokens[at + 1]) or is_plural(u) and u.has("pull", "arm") and sentence.has("explore") for u in tokens[at + 1 : at + 5]) or sentence.has("certain", "possible") and not token_at(tokens, at + 1).has("arm") and t.text.casefold() in ("which", "where", "when")) for at, t in enumerate(tokens))
    if not is_about or not asks_when or sentence.has("chance", "regret", "estimate") and not sentence.has("certain") or not sentence.has("certain", "possible", "explore"):
        return []
    words = sentence.tagged("certain", "possible") or sentence.tagged("explore")[:1]
    take([*words, *(t for t in tokens if t.has("wh"))], "what is asked")
    kinds = dict.fromkeys("possibly-exploratory" if word.has("possible") and not sentence.has("certain") or word.has("possible") and word.text != "could" else "exploratory" for word in words)
    return [Request(kind, tokens, sentence) for kind in kinds]
