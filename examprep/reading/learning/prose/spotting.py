"""Finding the names that only the prose gives: "states A and B", "from the Hall", "takes action charge"."""

from collections.abc import Iterator
from itertools import accumulate

from examprep.reading.facts.candidates import Mention, mentions, name_runs
from examprep.reading.facts.values.names import SORTS, Names, Sort, is_name, is_pair, looks_like, name_of
from examprep.reading.facts.values.symbols import key_of
from examprep.reading.learning.prose.mending import heading_of
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, is_plural, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, take
from examprep.reading.sentences.vocabulary import vocabulary

PARAMETERS = ("gamma", "alpha", "epsilon", "lambda", "td-error", "ratio", "policy")
SMALL_WORDS = ("equals", "link", "owner", "boundary", "and", "determiner", "wh", "every", "date")
FUNCTION_WORDS = (*SMALL_WORDS, "plain", "other", "best")
CUES = ("to", "at", "from", "earns", "onward", "present", "initial", "negation")
OUR_WORDS = (*FUNCTION_WORDS, *CUES, "data", "method", "unit", "feature")
OTHER_MEANINGS = frozenset({"cost", "earns", "outlay", "other", "best"})
MAY_BE_ACTIONS = ("cost", "earns", "pass", "episode", "outlay", "does", "step")
AFTER_ACTION = ("from", "in", "to", "into", "(", "with")
BEFORE_LIST = (*",:(=-", "are", "namely", "called", "named", "available")
LINKS = (":", "=", "→", "(", "q", "v", "value", "valued", "rated")  # between a name and its number
ROUTE_FILLERS = (")", ",", "=", "v", "the", "state")
OUR_LETTERS = ("V", "Q", "r", "R", "t", "n", "N", "G", "e", "w")


def could_name(token: Token, names: Names) -> bool:
    """Whether a word is free to be a name: it is no word of ours, or is a lone letter, or a usual action."""
    if not is_name(token) or token.use is not None or names.is_article(token) or token.is_mark("→←"):
        return False
    if token.kind != "word":
        return True
    is_verb = token.has("chooses") and token.text.endswith("ed")
    is_adverb = token.text.endswith("ly") and len(token.text) > 5
    if is_verb or is_adverb or token.text in ("i", "I'm", "itself") or " " in token.text:
        return False
    if len(token.base) == 1:
        is_return = token.base == "G" and (token.sub or token.sup)
        return not (token.has(*PARAMETERS) or is_return or (token.base in "rR" and token.sub[:1] == "t"))
    is_heading = token.has("method", "reference", "data", "unit", "date")
    is_title = token.text.istitle() and names.is_placed(token) and not is_heading
    is_indexed = token.sub.isdecimal() and token.has(*SORTS) and not token.has("step")  # room2
    return is_title or is_indexed or token.has("likely-action") or not token.has(*OUR_WORDS)


def _stands_out(token: Token) -> bool:
    """A name by its form: a capital, an index or coordinates."""
    is_marked = token.kind == "word" and (token.text[0].isupper() or token.sub.isdecimal())
    return is_marked or token.kind in ("group", "label")


def free_names(line: Sentence, names: Names) -> None:
    """A known name, such as that of V(first) or V(lost), is not also the number or the word that it looks like."""
    line.tokens[:] = [piece for token in line.tokens for piece in _unjoined(token, names)]
    for spot in (spot for spot in spots(line.tokens) if spot.token.tags or spot.token.kind == "ordinal"):
        token, following = spot.token, spot.following
        has_object = not token.subject and (following.has("unit", "data", "determiner") or following.is_value)
        if has_object or not names.is_known(token):
            continue
        if token.kind == "ordinal" or (token.has("spelt") and token.subject is None):
            token.kind, token.value = "word", None
        token.tags -= OTHER_MEANINGS


def _unjoined(token: Token, names: Names) -> list[Token]:
    """Where `rise` is an action, "takes rise in A" does not hold our phrase "rise in"."""
    name, space, rest = token.text.partition(" ")
    if not (space and token.kind == "word" and rest in AFTER_ACTION and names.knows("action", name)):
        return [token]
    [word] = vocabulary("learning").tag([Token("word", rest, token.end - len(rest), token.end, base=rest)])
    return [Token("word", name, token.start, token.start + len(name), base=name), word]


def spot_declared(line: Sentence, names: Names) -> None:
    """All the states or actions that there are: "two actions, stay and go", "S = {A, B}", "just one state, s"."""
    for spot in spots(line.tokens):
        noun = spot.token
        if says(noun, "state") and spot.near(2).hyphenated and spot.near(3).kind == "mark":  # "the state half-full:"
            names.add("state", name_of(spot.after(2)))
        is_state = noun.text.endswith("state") and noun.has("state", "not-terminal")
        if is_state and says(spot.before(2), "one", "single", "only"):
            name = first(t for t in spot.after(3) if could_name(t, names) and (len(t.base) == 1 or _stands_out(t)))
            names.listed["state"] = [names.add("state", "s" if name is EDGE else name.name)]
        is_set = noun.text in ("S", "A") and spot.near(2).text[0] == "{"
        is_list = is_set or (is_plural(noun) and noun.has("state", "action", "not-terminal"))
        if is_list and not spot.previous.has("terminal"):
            _declare("action" if noun.means("action") else "state", _listed(spot, names), line, names)


def _declare(sort: Sort, listed: list[list[Token]], line: Sentence, names: Names) -> None:
    found = [names.add(sort, name_of(item)) for item in listed] if len(listed) > 1 else []
    is_sequence = len(set(found)) < len(found) or (sort == "action" and line.has("episode") and line.has("reward"))
    if found and not is_sequence:
        names.listed[sort] = names.listed[sort] or found
        if sort == "action" or not line.has("visit", "episode", "value", "passes"):
            take((token for item in listed for token in item), f"one of the {sort}s")


def _listed(noun: Spot, names: Names) -> list[list[Token]]:
    at = 1
    while at < 5 and (says(noun.near(at), *BEFORE_LIST) or noun.near(at + 1).is_mark("=")):
        at += 1
    group = noun.near(at)
    if group.kind == "group" and not is_name(group):
        return group.items if all(len(item) <= 2 and is_name(item[-1]) for item in group.items) else []
    found = []
    while (name := noun.near(at)).kind != "number" and (could_name(name, names) or names.either(name)):
        found.append([name])
        joiners = [word for word in (noun.near(at + 1), noun.near(at + 2)) if word.is_mark(",/") or word.has("and")]
        if noun.near(at - 1).has("and") or first(joiners) is not noun.near(at + 1):
            break
        at += 1 + len(joiners)
    return found


def spot_names(line: Sentence, names: Names, uses_actions: bool) -> None:
    ends, heading = set(_route_ends(line, names)), heading_of(line)
    for spot in spots(line.tokens):
        token = spot.token
        is_free_pair = uses_actions and token.use is None and is_pair(token)
        if is_free_pair and not all(item[0].has(*SORTS) for item in token.items):
            key_of(token, names)
        if token in ends and not names.either(token):
            names.add("state", token.name)
        if uses_actions and (_is_chosen_word(spot) or _heads_figures(spot, heading, names)):
            names.add("action", token.name)
        if could_name(token, names) and not names.either(token):
            sort = "state" if _is_by_arrow(spot) and not line.is_request else _sort(spot, names)
            if sort == "state" or (sort == "action" and uses_actions):
                names.add(sort, token.name)
    if may_give_values(line):
        _spot_owners(mentions(line), names, "action" if uses_actions else "state")


def _is_by_arrow(word: Spot) -> bool:
    has_arrow = any(word.near(side).is_mark("→") and not word.near(2 * side).is_value for side in (-1, 1))
    return has_arrow and word.token.kind != "number" and not word.following.is_mark("=")


def may_give_values(line: Sentence) -> bool:
    words = line.tokens + (line.heading.tokens if line.heading else [])
    return has(words, "value", "trace", "chance", "next-state", "return") or says(words, "v", "q")


def _is_chosen_word(spot: Spot) -> bool:
    """A word of ours is an action where nothing else could stand: "takes charge in A", "action walk, reward 2"."""
    token, following = spot.token, spot.following
    if spot.previous.is_mark("=") and spot.near(-2).text in ("a", "action") and spot.near(2).is_mark("="):
        return token.kind == "word"  # a field of a log: a=rest r=0
    if not token.has(*MAY_BE_ACTIONS) or " " in token.text or is_inflected(token):
        return False
    is_object = spot.previous.has("chooses", "takes") and says(following, "in", "from", "there")
    is_set_off = following.is_mark(",") or says(following, "in", "from", "and", "was")
    return is_object or (says(spot.previous, "action") and is_set_off and not says(token, "taken", "chosen", "done"))


def _heads_figures(spot: Spot, heading: Sentence | None, names: Names) -> bool:
    """As in "raise (Q = 1)", "and brake with probability 0.3", and "iron: 2, 4" among returns."""
    token = spot.token
    has_bracket = spot.following.is_mark("(") and spot.near(2).text in ("Q", "π") and spot.near(3).is_mark("=")
    has_chance = says(spot.following, "with") and spot.near(2).has("chance")
    if spot.at < 2 and spot.following.is_mark(":") and spot.near(2).is_value and heading and heading.has("return"):
        return token.kind == "word" and not (token.has("data", "date", "weekday") or names.state(token))
    is_word = token.kind == "word" and len(token.base) > 1 and " " not in token.text and not token.text.endswith("ed")
    opens = says(spot.previous, ",", ";", ":", "and", "or", "where") or spot.previous.has("chooses", "takes", "does")
    opens |= says(spot.previous, "would", "will", "it", "he", "she", "policy", "agent")
    is_ours = token.has(*FUNCTION_WORDS[2:], "data") or names.state(token)
    return (has_bracket or has_chance) and is_word and opens and not is_ours


def spot_parallels(line: Sentence, names: Names) -> None:
    """In "sweep at 7 and charge at 4" or "spike 2, tip 1, set 0", even a word of ours is a name like the one before."""
    for spot in (spot for spot in spots(line.tokens) if says(spot.previous, ",", "and") and spot.near(-2).is_value):
        token = spot.token
        gap = 1 + (says(spot.following, "at", ":", "=") and spot.following.text == spot.near(-3).text)
        other = spot.near(-2 - gap)
        goes_on = says(spot.near(2), ",", "and") and spot.near(4).is_value and not spot.near(3).has("data")
        has_form = token.text.endswith("ing") == other.text.endswith("ing") and not token.text.endswith(("s", "ed"))
        is_alike = has_form and len(token.base) > 2 and spot.near(gap).kind == "number" and token.kind == "word"
        is_ours = token.has(*PARAMETERS, "value", "trace", "chance", "unit") or says(token, "reward", "return", "cost")
        is_free = not is_ours and (gap == 2 or goes_on or not token.has("data", "earns")) and not names.either(token)
        for sort in SORTS if is_alike and is_free else ():
            if names.knows(sort, other.name):
                names.add(sort, token.name)


def _route_ends(line: Sentence, names: Names) -> Iterator[Token]:
    """The two ends of each "from X to Y", whatever is said of X between them. One may be a plain word, like `full`."""
    depths = accumulate(token.is_mark("(") - token.is_mark(")") for token in line.tokens)
    words = [t for t, depth in zip(line.tokens, depths, strict=True) if depth <= 0 and not says(t, *ROUTE_FILLERS)]
    for spot in spots([word for word in words if not (word.subject and word.subject.text == "V")]):
        is_change = spot.following.kind == "number" and has(spot.before(3), *PARAMETERS, "value", "reward", "time")
        if says(spot.token, "from", "out of") and says(spot.near(2), "to", "into", "back to") and not is_change:
            ends = [end for end in (spot.following, spot.near(3)) if end is not EDGE and not end.has("terminal")]
            is_route = any(end.kind == "word" and could_name(end, names) for end in ends)
            yield from (end for end in ends if could_name(end, names) or (is_route and _is_plain_end(end, line)))


def _is_plain_end(word: Token, line: Sentence) -> bool:
    following = Spot(line.tokens, line.tokens.index(word)).following
    is_ours = word.has(*SMALL_WORDS, *CUES, "data", "method", "pronoun") or is_plural(word) or not word.text.isalpha()
    return not (is_ours or is_strange(following) or _stands_out(following) or following.has("unit", "value"))


def _sort(spot: Spot, names: Names) -> Sort | None:
    """What the words just before it make of a possible name."""
    token = spot.token
    is_date = token.has("weekday") and says(spot.previous, "on", "by")
    if token.kind == "label" or is_date or (token.text in OUR_LETTERS and spot.following.is_mark("=")):
        return looks_like(token)
    if token.subject and token.subject.kind == "word" and (sort := _sort_by_symbol(spot, token.subject)):
        return sort
    *_, earlier, word = EDGE, EDGE, *(word for word in spot.before(4) if word.text not in ("the", "a", "an", "'"))
    if token.kind == "number" and word.has("to", "from") and not word.has("equals", "initial"):
        is_alike = any(map(str.isdecimal, names.all("state"))) and not is_strange(spot.following)
        return "state" if is_alike and word is spot.previous and not spot.following.has("unit", "currency") else None
    if token.kind == "number" or (earlier.has("every") and word.has(*SORTS)):
        return None
    noun = earlier if says(word, ":", "is", "was", "called", "being") else word
    is_noun = noun.kind == "word" and not is_plural(noun) and noun.has(*SORTS, "next-state", "next-action")
    if is_noun and (sort := _sort_by_noun(spot, noun)):
        return sort
    if token.has("likely-action") or token.is_mark("↑↓"):
        return "action" if _is_among_actions(spot, word, earlier, names) else None
    if says(word, "to") and names.state(earlier) and is_strange(token) and spot.following.kind != "word":
        return "state"  # "basin to quay"
    if word.has("from", "to", "at"):
        return "state" if _is_destination(spot, word) else None
    if _is_done(spot, word, names):
        return looks_like(token) or "action"
    are_letters = all(len(end.text) == 1 and end.text.isupper() for end in (token, spot.near(2)))
    if are_letters and says(spot.following, "to"):  # "C to D"
        return "state"
    return looks_like(token) if token.kind == "word" else None


def _is_among_actions(spot: Spot, word: Token, earlier: Token, names: Names) -> bool:
    """For a word such as `left`: "goes left", "between left and right", ", left from B"."""
    is_listed = says(word, "between") or ((word.has("and") or word.is_mark(",")) and bool(names.action(earlier)))
    is_order = says(spot.following, *AFTER_ACTION) and not is_inflected(spot.token)
    opens_clause = is_order and (word.is_mark(",;") or word.has("and"))
    is_steered = is_strange(word) and is_plural(word) and spot.following.is_mark(",")  # "flies east,"
    return word.has("does", "action") or is_steered or is_listed or opens_clause


def _is_clear(spot: Spot) -> bool:
    """No word of ours, nor an adjective of a strange noun."""
    return not spot.token.has(*OUR_WORDS, "ask") and (not is_strange(spot.following) or _stands_out(spot.token))


def _is_destination(spot: Spot, word: Token) -> bool:
    token, following = spot.token, spot.following
    is_arrival = word.has("to") and not says(word, "to", "through", "via") and _is_clear(spot)
    is_closed = following is EDGE or following.kind == "mark"
    is_arrival |= says(word, "leave") and is_strange(token) and is_closed
    has_letter = _stands_out(following) and len(following.base) == 1  # which is then the name
    return (is_arrival and not has_letter) or (_stands_out(token) and token.base not in ("Q", "V"))


def _is_done(spot: Spot, verb: Token, names: Names) -> bool:
    """As in "chooses sweep", but not "uses the Bellman update", "a self-driving car" or "heads eastward"."""
    token = spot.token
    is_adjective = verb.text.endswith("ing") and is_strange(spot.near(-2))
    is_verb = verb.has("does") and verb is spot.previous and not is_adjective
    is_noun = is_plural(verb) and verb.has("step") and not says(verb, "moves")
    is_free = _is_clear(spot) and not token.tags and not token.text.endswith(("s", "ing")) and token.text != "n"
    return is_verb and not is_noun and is_free and not names.inflected_action(token)


def _sort_by_symbol(spot: Spot, symbol: Token) -> Sort | None:
    """As in s = A and a' = left, but not s1 = 4, which gives a value."""
    is_valued = symbol.sub.isdecimal() or has(spot.lead, "best") or not spot.previous.is_mark("=:,")
    if spot.token.kind == "number" and is_valued:
        return None
    return next((sort for sort in SORTS if symbol.means(sort, f"next-{sort}")), None)


def _sort_by_noun(spot: Spot, noun: Token) -> Sort | None:
    """As in "state low" and "action charge", but not "the state reached" or "each move takes"."""
    token = spot.token
    is_placed = has(spot.before(3)[:-1], "at", "to", "from") or token.text.endswith("ing")  # "in state loaded"
    is_bare = is_placed and token.tags <= {"likely-action"}
    is_order = token.has("ask", "outcome", "loop", "greedy") and not says(spot.following, "in")  # "action check in A"
    is_verb = (is_inflected(token) and not is_bare) or token.has("does") or is_order
    if noun.has("action", "next-action"):
        is_plain_noun = says(noun, "action") or noun.has("next-action")
        return "action" if token.has("likely-action") or (is_plain_noun and not is_verb) else None
    is_plain_noun = says(noun, "state") or noun.has("next-state")
    is_named = _stands_out(token) or len(token.text) == 1 or (is_plain_noun and not is_verb)
    is_rated = token.has("likely-action") and spot.following.is_value  # "next state: left 3, right 7"
    return "state" if is_named and not is_rated and not token.has("terminal", "not-terminal") else None


def _spot_owners(found: list[Mention], names: Names, default: Sort) -> None:
    """In "9 for wait, 16 for cruise" or "forward 1.4, turn 0.6", the words in the same place are names of one sort."""

    def name(token: Token) -> str | None:
        is_free = could_name(token, names) and token.kind != "number" and token.base not in OUR_LETTERS
        return token.name if is_free else names.either(token)

    links = (*LINKS, "worth", "has") if default == "action" else LINKS  # for a coin that is worth 2 is no state
    singles = [mention for mention in found if len(mention.values) == 1]
    owned = [mention for mention in singles if says(mention.after[:1], "for", "in", "at", "(")]
    after = [first(word for word in mention.after[1:3] if word.text != "the") for mention in owned]
    before = [first(t for t in reversed(m.before[-4:]) if not (t.has("equals") or says(t, *links))) for m in singles]
    around = [([*m.before, EDGE, *m.after[: 2 * len(m.values) + 2]], len(m.values)) for m in found]
    lists = [run for tokens, count in around for run in name_runs(tokens, name) if len(run) == count]
    for tokens in (after, before, *lists):
        words = [word for token in tokens if (word := name(token))]
        sorts = [sort for sort in SORTS if any(names.knows(sort, word) for word in words)]
        for word in words if len(words) > 1 and len(sorts) < 2 else ():
            names.add(sorts[0] if sorts else default, word)
