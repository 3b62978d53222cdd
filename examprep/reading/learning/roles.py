"""What each number of the prose is: a reward, an estimate, a chance, a return... or a count, which is checked later."""

import re

from examprep.reading.candidates import Mention, mentions, vector
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, descend
from examprep.reading.values.names import Names
from examprep.reading.values.prose import is_pair, own_words, pieces

# In the order in which they win, when one word has several
CUES = {
    "lambda-return": "",
    "td-error": "td-error",
    "ratio": "ratio",
    "return": "return",
    "trace": "trace",
    "chance": "chance",
    "behaviour": "chance",
    "policy": "chance",
    "target": "target",
    "weight": "weight",
    "feature": "feature",
    "reward": "reward",
    "cost": "reward",
    "per-step": "",
    "value": "value",
}
NOT_DATA = ("gamma", "alpha", "epsilon", "lambda", "temperature", "time", "horizon", "state", "action", "next-state", "next-action")


def counted(tokens: list[Token], at: int) -> Token | None:
    """The noun that a whole number counts: "three more steps", "all four Q-values", and "twice" itself."""
    number = tokens[at]
    if number.kind != "number" or not number.value.is_Integer or number.has("signed") or number.value < 1:
        return None
    if number.has("times"):
        return number
    for word in tokens[at + 1 : at + 4]:
        is_plural = word.text.endswith("s")
        if word.has("unit") or (word.has("value", "trace", "reward", "return", "feature", "weight") and is_plural):
            is_amount = at > 0 and (tokens[at - 1].has("reward", "cost", "value") or tokens[at - 1].is_mark("="))
            return word if is_plural or (not is_amount and (number.has("spelt") or number.value == 1 or word is tokens[at + 1])) else None
        if word.kind == "word" and not word.tags and is_plural and len(word.text) > 3 and number.has("spelt") and number.value > 1:
            return word
        if word.kind not in ("word", "call") or word.text == "both" or word.has("owner", "boundary", "and", "determiner", "equals", "currency", "to", "reward", "per-step"):
            return None
    return None


def amounts(sentence: Sentence, names: Names) -> list[Mention]:
    """The mentions that are neither counts nor names, each with the words up to the next such."""
    tokens = sentence.tokens
    places = {each: at for at, token in enumerate(tokens) for each in descend([token])}

    def is_amount(mention: Mention) -> bool:
        at = places[mention.values[0]]
        is_name = names.state(tokens[at]) and not tokens[at].subject and (tokens[at].kind == "group" or _is_place(mention))
        return not is_name and not (len(mention.values) == 1 and counted(tokens, at))

    found = mentions(sentence)
    skipped = {places[mention.values[0]] for mention in found if not is_amount(mention)} | {at for at, token in enumerate(tokens) if token.kind == "group" and names.state(token) and not token.subject}
    kept = [mention for mention in found if places[mention.values[0]] not in skipped]
    for mention in kept:
        first, last = places[mention.values[0]], places[mention.values[-1]]
        start, end = first - len(mention.before), last + 1 + len(mention.after)
        while start - 1 in skipped or (0 < start < first - len(mention.before) and not _is_number(tokens[start - 1])):
            start -= 1
        while end in skipped or (last + 1 + len(mention.after) < end < len(tokens) and not _is_number(tokens[end])):
            end += 1
        mention.before, mention.after = tokens[start:first], tokens[last + 1 : end]
    return kept


def _is_number(token: Token) -> bool:
    return token.is_value or bool(vector(token))


def role_of(mention: Mention, earlier: str | None, names: Names) -> str | None:
    """`earlier` is the role of the number before it in the sentence, which a parallel clause shares."""
    if any(value.value is None or value.text == "n/a" for value in mention.values) or _is_no_amount(mention):
        return None
    if any(token.has("claimed") for token in mention.lead) and not any(t.has("data") and not t.has("value") for t in mention.lead[-4:]) and (not mention.subjects or mention.before[-1].is_mark(":")) and (mention.lead[-1].has("claimed") or not any(t.has("value", "return") for t in mention.lead)):
        return "claim"
    if any(token.text.casefold() == "answer" for token in mention.before) and any(token.has("example") for token in mention.before):
        return "claim"
    role = _by_symbol(mention, names)
    if role is not None:
        return role or None
    role = _by_unit(mention) or _by_cue(mention, names)
    owners = [t for t in own_words(mention, names) if names.state(t) or names.action(t) or is_pair(t) or t.has("other", "best", "next-state", "next-action")]
    if role is None and owners and earlier and (earlier != "reward" or not mention.sentence.has("value")):
        role = earlier
    if role is None and earlier in ("chance", "reward") and not any(t.kind == "word" and not t.tags for t in mention.lead[-1:]) and len(mention.before) < 8 and not _has_noun(mention):
        role = earlier
    role = role or _by_heading(mention, names) or _by_form(mention)
    if role != "chance" and not all(value.kind == "number" for value in mention.values):
        return None
    if role == "chance" and not all(not value.value.is_number or 0 <= value.value <= 1 for value in mention.values):
        return None
    return role


def _is_no_amount(mention: Mention) -> bool:
    first = mention.values[0]
    is_pronoun = first.text.casefold() in ("one", "ones") and not (mention.before and mention.before[-1].has("equals", "reward", "earns", "cost", "every") and not _has_noun(mention))
    is_counting = first.has("spelt") and first.value.is_Integer and first.value > 0 and not first.has("signed") and len(mention.values) == 1 and _has_noun(mention) and not mention.after[0].has("currency", "reward")
    return is_pronoun or is_counting or any(token.has("precision") for token in mention.after[:1]) or (first.has("spelt") and bool(mention.after) and mention.after[0].text == "of" and first.value != 0)


def _has_noun(mention: Mention) -> bool:
    return any(token.kind == "word" and not token.has("owner", "boundary", "and", "plain", "to", "link", "onward", "per-step", "every") for token in mention.after[:1])


def _is_place(mention: Mention) -> bool:
    return not any(token.has("value", "reward", "initial") for token in mention.lead[-3:])


def _by_symbol(mention: Mention, names: Names) -> str | None:
    """Empty for a symbol that is not ours."""
    for subject in reversed(mention.subjects):
        if (subject.kind == "word" and (names.state(subject) or names.action(subject)) and subject.text not in ("r", "R")) or is_pair(subject):
            return None
        if subject.kind == "formula" and re.fullmatch(r"G(_\w)?\^\(\d+\)", subject.text):
            subject.base, subject.sup = "G", subject.text.partition("^")[2]
            subject.take("an n-step return")
        if subject.base == "G" and (subject.sup.strip("()").isdecimal() or ":" in subject.sub or subject.sub.startswith("(")):
            return "n-step"
        if subject.kind == "call" and subject.symbol and not subject.means("reward", "visit", "feature", "ratio", "return"):
            return ""
        if role := next((role for tag, role in CUES.items() if subject.means(tag) and role), None):
            return role
        if (subject.means("visit") and (subject.symbol or subject.text.casefold() in ("count", "visits"))) or (subject.kind == "call" and subject.base == "n"):
            return "visits"
        if subject.kind == "word" and (subject.text.casefold().startswith(("max", "best")) or {"q", "v", "value", "val"} & set(pieces(subject))):
            return "value"
        is_colon = any(token.is_mark(":") for token in mention.before[-1:])
        if not is_colon and (subject.means(*NOT_DATA) or not subject.tags) and not subject.has("next-state", "next-action", "state", "action"):
            return ""
    return None


def _by_unit(mention: Mention) -> str | None:
    tail = [token for token in mention.tail[:4] if not token.has("currency") and token.text not in ("of", "as", "the", "a", "its")]
    if mention.tail[:1] and mention.tail[0].text == "as" and any(token.has("value", "initial") for token in mention.tail):
        return "value"
    if mention.values[0].has("money") or any(token.has("currency") for token in mention.tail[:1]):
        return None if any(token.has("value", "return", "target") for token in mention.before) else "reward"
    has_own_number = len(mention.after) < 4 and mention.after[-1:] != mention.sentence.tokens[-1:] and len(mention.tail) == len(mention.after)
    if not tail or has_own_number or tail[0].kind != "word" or tail[0].text.endswith(("ed", "ing")):
        return None
    return next((CUES[tag] for tag in ("reward", "cost", "chance") if tail[0].has(tag)), None)


def _cue(token: Token, names: Names) -> str | None:
    if (names.state(token) or names.action(token)) or token.kind not in ("word", "call"):
        return None
    if token.has("lambda-return"):
        return ""
    if token.has("per-step") and any(word in token.text for word in ("reward", "cost", "penalty")):
        return "reward"
    role = next((role for tag, role in CUES.items() if token.has(tag) and role), None)
    is_symbol = token.base in ("V", "Q", "v", "q") or (token.text in ("r", "R", "G", "e") or (token.base in ("r", "R") and bool(token.sub)))
    return role or (next((role for tag, role in CUES.items() if tag in token.symbol), None) if is_symbol else None)


def _by_cue(mention: Mention, names: Names) -> str | None:
    lead = own_words(mention, names)
    lead = [token for token in lead if token.start < mention.values[0].start]
    if not any(token.kind in ("word", "call") and not token.has("equals", "link", "plain") for token in lead):
        lead = mention.before[-14:] if mention.before[:1] == mention.sentence.tokens[:1] or len(lead) < len(mention.before) - 2 else lead
    for at in reversed(range(len(lead))):
        token = lead[at]
        role = _cue(token, names)
        if token.has("gamma", "alpha", "epsilon", "lambda") and token.use is None and not token.text.endswith("ed"):
            return None
        if role == "value" and token.text in ("worth", "value") and (any(t.has("reward", "cost") for t in lead[max(at - 2, 0) : at]) or (token.text == "worth" and _is_prize(lead[:at], mention, names))):
            return "reward"  # "a fare worth 20"
        if role == "value" and token is lead[-1] and token.text in ("scores", "scored", "scoring"):
            return "reward"
        if role == "value" and at and lead[at - 1].has("trace", "target", "return", "td-error"):
            continue
        if role == "chance" and not token.has("chance") and any(_cue(t, names) == "value" for t in lead[:at]):
            continue  # "its value under the policy is"
        if role == "return" and token.text.casefold() == "returns" and any(t.text in ("environment", "env") for t in lead[:at]):
            return "reward"
        if role is not None:
            return role or None
        if token.has("earns") and not (names.state(token) or names.action(token)):
            stronger = next((r for t in reversed(lead[:at]) if (r := _cue(t, names)) in ("value", "chance", "return")), None)
            is_near = not any(t.has("to", "from", "does", "update") for t in lead[:at])
            return stronger if stronger and is_near else "reward"
    if any(token.has("best") for token in lead) or any(token.text.casefold().startswith(("initiali", "everything")) for token in lead):
        return "value"
    return None


def _is_prize(before: list[Token], mention: Mention, names: Names) -> bool:
    """Whether the thing in "a crumb worth 2" is picked up on the way, and is no state."""
    is_thing = bool(before) and before[-1].kind == "word" and not before[-1].tags and not any(names.state(t) or names.action(t) for t in before[-3:])
    return is_thing and (any(t.has("earns") for t in before[-5:]) or (mention.sentence.has("to", "from") and not any(t.has("to") for t in before[-4:])))


def _by_heading(mention: Mention, names: Names) -> str | None:
    """From further off: earlier in the sentence, or the line that opens its list."""
    sentence = mention.sentence
    lead = own_words(mention, names)
    has_owner = any(names.state(token) or names.action(token) or is_pair(token) for token in lead) or len(mention.values) > 1
    if not has_owner or any(token.has("to", "from", "does") and not token.has("equals") and not (names.action(token) or names.state(token)) for token in lead):
        return None
    earlier = [token for token in sentence.tokens if token.start < mention.values[0].start]
    heading: Sentence | None = sentence.heading
    for token in reversed([*(heading.tokens if heading else []), *earlier]):
        if (role := _cue(token, names)) is not None:
            return role or None
    return "value" if any(map(is_pair, lead)) else None


def _by_form(mention: Mention) -> str | None:
    """A number without any cue: all zeros are a table's start, a percentage is a chance, and +2 is a reward."""
    first, before = mention.values[0], mention.before[-1:]
    if first.value == 0 and any(t.has("initial") for t in mention.lead) and (kind := next((t for t in reversed(mention.before) if t.has("value", "trace")), None)):
        return "trace" if kind.has("trace") else "value"
    if first.value == 0 and (first.text.casefold() in ("zeros", "zeroes") or (any(t.has("initial") for t in mention.lead) and any(t.has("every") for t in mention.lead))):
        return "value"
    if first.value == 0 and any(token.has("terminal") for token in mention.lead) and not any(t.has("to", "reward") for t in mention.lead):
        return "value"
    if first.has("percent"):
        return "chance"
    is_aside = any(token.is_mark("(") for token in before) and any(token.is_mark(")") for token in mention.after[:1])
    moves = mention.sentence.has("to", "from", "does", "terminal") and not mention.sentence.has("value")
    is_price = any(token.text in ("for", "with") for token in before) and not _has_noun(mention)
    return "reward" if moves and (first.has("signed") or is_aside or is_price) else None
