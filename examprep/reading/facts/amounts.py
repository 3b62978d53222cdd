"""What each number of a story is: a chance, a reward, the worth of a landing, or a count of steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

import sympy

from examprep.reading.facts.odds import is_count, odds_at
from examprep.reading.facts.outlays import cost_words, is_measure, may_be_outlay
from examprep.reading.sentences.clauses import (
    AND,
    SEMICOLON,
    STOP,
    Tokens,
    around,
    is_divided,
    is_listed,
    preceding,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.spots import has, is_plural, is_strange, is_whole, says
from examprep.reading.sentences.tokens import Token

CUES = {"chance": "chance", "cost": "reward", "worth": "worth", "pay": "reward", "prize": "reward"}  # tag: role
USES = {"reward": "a reward", "worth": "a state's value", "count": "a number of steps"}
_MODEL_NOUNS = ("action-noun", "state-noun", "state-like")
REACH = 14  # words between a cue and its number


@dataclass(eq=False)
class Amount:
    """The role is `chance`, `reward`, `worth` or `count`; or, with no value, `rest` ("otherwise") or `even`."""

    role: str
    value: sympy.Expr
    at: int
    tokens: list[Token] = field(default_factory=list)  # all that it accounts for
    is_cost: bool = False

    def take(self, use: str = "") -> sympy.Expr:
        for token in self.tokens:
            token.take(use or USES.get(self.role, "a probability"))
        return self.value


def of_role(found: Sequence[Amount], *roles: str) -> list[Amount]:
    return [each for each in found if each.role in roles]


def lists(tokens: Tokens, found: Sequence[Amount]) -> list[list[Amount]]:
    """The amounts in groups, as they are listed together."""
    groups: list[list[Amount]] = []
    for each in found:
        if groups and is_listed(tokens, groups[-1][-1].at, each.at):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def amounts(tokens: Tokens, default: str | None = None) -> list[Amount]:
    """Every free number whose role the text shows, in order. `default` is the role of those without any cue."""
    found: list[Amount] = []
    claimed: set[Token] = set()
    for at, token in enumerate(tokens):
        if token.use is None and token not in claimed and _may_be_amount(token):
            odds = [Amount("chance", chance, at, words) for chance, words in odds_at(tokens, at)]
            new = odds or _in_words(tokens, at) or _number(tokens, at, found, claimed, default)
            if found and new and _is_signed_again(tokens, found[-1], new[0]):
                last = found.pop()
                new = [replace(last, value=new[0].value, tokens=last.tokens + new[0].tokens)]
            found += new
            claimed.update(each for amount in new if amount.role in USES or amount.value for each in amount.tokens)
            claimed -= {token} if new and new[0].role == "count" else set()
    return found


def _is_signed_again(tokens: Tokens, first: Amount, second: Amount) -> bool:
    """As in "costs 3 (a reward of -3)" and "pays 1 (reward -1)"."""
    if {first.role, second.role} != {"reward"} or tokens[first.at].has("signed") or second.at - first.at > 9:
        return False
    between = tokens[first.at + 1 : second.at]
    links = [word for word in tagged(between, "sequel", "and", "later", "rest") if word.kind != "ordinal"]
    if links or not tokens[second.at].has("signed"):
        return False
    is_bracketed, is_named = says(between, "("), bool(tagged(between[-3:], "prize"))
    if first.is_cost:
        return (is_bracketed or is_named) and second.value == first.value
    is_same = second.value == first.value or tokens[first.at].has("nothing")  # "finds nothing (reward -4)"
    return is_bracketed and (second.value == -first.value != 0 or (is_named and is_same))


def _may_be_amount(token: Token) -> bool:
    if token.kind != "word":
        return token.kind != "mark"
    return len(token.text) == 1 or token.has("nothing", "rest", "even", "leftover")


def _in_words(tokens: Tokens, at: int) -> list[Amount]:
    token = tokens[at]
    if token.has("no-more") and not tagged(around(tokens, at), "forever", "every", "later", "step"):
        return []  # "terminal, nothing more"
    if token.has("nothing"):
        return [Amount("reward", sympy.S.Zero, at, [token, *tagged(preceding(tokens, at, 1), "cost")])]
    after = token_at(tokens, at + 1)
    is_remainder = word_at(tokens, at - 1) + token.text == "theremaining"
    if token.text == "others" or (is_remainder and not (after.is_value or after.has("unit", "prize"))):
        return [Amount("rest", None, at, [token])]
    return [Amount(role, None, at, [token]) for role in ("rest", "even") if token.has(role)][:1]


def _value(tokens: Tokens, at: int) -> sympy.Expr | None:
    """A number, a formula, or a letter that stands where a number would: "with probability p"."""
    token, after = tokens[at], token_at(tokens, at + 1)
    if token.is_value:
        is_compared = after.is_mark("<≤>≥") or token_at(tokens, at - 1).is_mark("<≤>≥")
        return None if token.value is None or is_compared or _is_label(tokens, at) else token.value
    if token.kind != "word" or len(token.text) > 1 or token.text in "aAIi" or token.has("state", "action", "gamma"):
        return None
    cue = token_at(tokens, at - 1 - (word_at(tokens, at - 1) in ("of", "is")))
    is_stated = after.text in ("=", "is") or after.is_value
    return sympy.Symbol(token.text) if cue.has("chance", "pay", "cost") and not is_stated else None


def _is_label(tokens: Tokens, at: int) -> bool:
    """As in "step t+1", "A/B", "3) In state s", "k = 1" and "policy: 2"."""
    token, before = tokens[at], token_at(tokens, at - 1)
    if token.kind == "formula":
        has_names = any(len(each.name) > 1 or each.name.isupper() for each in token.value.free_symbols)
        return has_names or before.has("step", "numbered") or has(token.subjects, "policy")
    if (at == 0 and word_at(tokens, 1) == ")") or (before.text == "=" and says(token.subjects, "k", "n", "i")):
        return True
    return has(token.subjects, "policy") and not _opens_distribution(tokens, at)


def _number(tokens: Tokens, at: int, found: list[Amount], claimed: set[Token], default: str | None) -> list[Amount]:
    """A number has the role of its cue, or else of an earlier one that it runs parallel to, or else of its place."""
    token, value = tokens[at], _value(tokens, at)
    if value is None:
        return []
    if token.subject and "return" in token.subject.symbol:
        return [Amount("reward", value, at, [token, token.subject])]  # a later return stands for all that follows
    if is_count(tokens, at):
        return [Amount("count", value, at, [token])]
    if _counts_things(tokens, at):
        return []
    cue, role = _cued(tokens, at, value, claimed)
    earlier = [
        each for each in of_role(found[-8:], "chance", "reward", "worth") if not is_divided(tokens, each.at, at, STOP)
    ]
    model = None if role else _parallel(tokens, at, value, earlier)
    role = role or (model.role if model else _by_place(tokens, at, value, earlier, default))
    if role is None or (role != "chance" and (is_measure(tokens, at, cue) or _is_unsure(tokens, at, cue, model))):
        return []
    costs = cost_words(tokens, at, cue) if cue and role == "reward" else []
    if costs and word_at(tokens, at - 2) == "they" and token_at(tokens, at + 2).is_value:
        return []  # "They pay 4, 7 and 2" may be said of the fares
    if role == "reward" and not costs and value.is_negative:
        costs = tagged(preceding(tokens, at, 5), "cost")  # "and loses the ball (-1)"
    is_cost = bool(costs) or (model is not None and model.is_cost and not token.has("signed"))
    if is_cost and token.text.startswith("+"):
        return []
    value = -value if is_cost and not value.could_extract_minus_sign() else value
    return [Amount(role, value, at, [token, *costs, *([cue] if cue and cue.start > token.start else [])], is_cost)]


def _counts_things(tokens: Tokens, at: int) -> bool:
    """As in "3 actions" and "9 of them", and as most whole numbers in words do."""
    token, noun = tokens[at], token_at(tokens, at + 1)
    is_part = noun.text == "of" and word_at(tokens, at + 2) in ("them", "these", "those")
    is_size = is_whole(token) and not token.subject and (is_part or (noun.has(*_MODEL_NOUNS) and is_plural(noun)))
    return is_size or (token.has("spelt") and token.value.is_Integer and not _is_spelt_amount(tokens, at))


def _cued(tokens: Tokens, at: int, value: sympy.Expr, claimed: set[Token]) -> tuple[Token | None, str | None]:
    """The word that tells what the number is, and the role that it gives."""
    cue = _unit(tokens, at) or _cue(tokens, at, claimed)
    if tokens[at].has("percent") or token_at(tokens, at + 1).has("of-the-time") or is_share(tokens[at]):
        return cue, "chance"
    if cue is None:
        return None, None
    roles = [role for test in (cue.has, cue.means) for tag, role in CUES.items() if test(tag)]
    role = next(iter(roles), "worth" if cue.has("total") else "reward")  # "a total of 8", "makes 8"
    if role == "chance" and not _can_be_chance(tokens, at, value):
        return None, None
    return cue, "reward" if role == "worth" and _is_prize(tokens, at, cue) else role


def _is_prize(tokens: Tokens, at: int, cue: Token) -> bool:
    """What is worth 3 in "she finds an egg worth 3" or "a day in port is worth 3" is a reward, and no landing."""
    if cue.text != "worth":
        return False
    is_rate = any(word.has("every") and noun.has("step") for word, noun in pairwise(tokens[at + 1 : at + 4]))
    if is_rate or (says(around(tokens, at)[:1], "entering", "reaching") and word_at(tokens, at - 2) == "is"):
        return not tagged(around(tokens, at), "later", "onward", "total")
    if tagged(around(tokens, at, AND)[:2], "step") and word_at(tokens, at - 2) == "is":
        return not tagged(around(tokens, at, AND), "action", "state-noun")
    lead = preceding(tokens, at - 1, 3)
    is_object = cue is tokens[at - 1] and says(lead[:2], "a", "an") and not lead[-1].tags
    is_moved = says(preceding(tokens, at, 6), "to", "in", "on", "at", "into", "→")
    return is_object and not is_moved and not tagged(around(tokens, at, STOP), "moves-to", "state-noun", "state")


def _is_unsure(tokens: Tokens, at: int, cue: Token | None, model: Amount | None) -> bool:
    """Whether a word that we do not know could make it a loss: "a levy of 2", "and squanders 5"."""
    token = tokens[at]
    if token.has("signed") or token.subject or token.value == 0 or (model and is_listed(tokens, model.at, at)):
        return False
    if may_be_outlay(tokens, at, cue):
        return True
    if model and model.is_cost:
        shares_verb = token_at(tokens, at - 1).kind == "mark" or word_at(tokens, at - 1) in ("and", "but", "then")
        return not (shares_verb and token_at(tokens, at + 1).has("owner"))  # "costs 1 in A and 2 in B"
    if any(each.has("signed") for each in around(tokens, at, STOP)) or (cue and cue.start > token.start):
        return False
    lead = [each for each in preceding(tokens, at, 3) if not each.has("object", "equals") or each.text == "of"]
    is_of = says(lead[-1:], "of")
    word = token_at(lead, len(lead) - 1 - is_of)
    is_list = token_at(tokens, at + 1).is_mark(",") and token_at(tokens, at + 2).is_value
    return word.kind == "word" and not word.tags and len(word.base) > 1 and (is_of or not (cue or is_list))


def is_share(token: Token) -> bool:
    return token.kind == "number" and token.has("spelt", "percent") and bool(0 < token.value < 1)


def _is_spelt_amount(tokens: Tokens, at: int) -> bool:
    """Like "pays five" and "zero reward", and unlike "two actions" and "the one on the left"."""
    token, after = tokens[at], token_at(tokens, at + 1)
    if (token.value == -1 and word_at(tokens, at - 1) == "a") or (token.text == "zero" and is_strange(after)):
        return False  # "a negative one", "zero sense"
    if token.value == 0 or token.has("signed") or after.has("currency"):
        return True
    cue = token_at(tokens, at - 1 - token_at(tokens, at - 1).has("equals", "object"))
    is_counted = after.text.endswith("s") or after.has("unit", "prize", "occasion")
    is_counted |= (token.value == 1 and is_strange(after)) or token_at(tokens, at + 2).has("action-noun")
    return cue.has(*CUES) and after.text != "of" and not is_counted


def _unit(tokens: Tokens, at: int) -> Token | None:
    """The noun in "a 0.3 chance" or "+1 reward", unless it introduces a number of its own."""
    place = at + 1 + token_at(tokens, at + 1).has("currency")
    place += word_at(tokens, place) in ("of", "as", "in") and token_at(tokens, place + 1).has("prize")
    noun = token_at(tokens, place)
    own_number = token_at(tokens, place + 1 + (word_at(tokens, place + 1) in ("=", ":", "is")))
    is_noun = noun.has("chance", "prize") and not noun.text.startswith("w")  # "w.p." leads its number
    is_noun |= noun.has("cost") and not noun.text.endswith(("s", "ing"))
    is_stated = any(subject.means(*CUES) or subject.has("data") for subject in tokens[at].subjects)
    return noun if is_noun and not own_number.is_value and not is_stated else None


def _cue(tokens: Tokens, at: int, claimed: set[Token]) -> Token | None:
    """Its symbol, or the nearest telling word since the last amount of the sentence."""
    for subject in tokens[at].subjects:
        if subject.means(*CUES):
            return subject
    for place in range(at - 1, max(at - REACH, 0) - 1, -1):
        token = tokens[place]
        is_aside = token.text == ")" and word_at(tokens, place - 2) == "(" and strength(tokens[place + 1]) > 0
        if token in claimed or is_aside or strength(token) >= SEMICOLON:
            break
        is_total = token.has("total") and token_at(tokens, place - 1).has("determiner", "later", "expected")
        is_total &= not (word_at(tokens, at + 1) == "," and word_at(tokens, at + 3) == ",")  # "the return of 5, 0, 5"
        is_letter = place == at - 1 and token.means("prize", "chance", "worth")
        is_kept = token.has("keeps") and is_whole(tokens[at]) and place >= at - 3  # "makes 8", "take a sure 6"
        is_kept = is_kept and all(word.has("sure") or word.text == "a" for word in tokens[place + 1 : at])
        is_free = token.kind == "word" and (token.use is None or token.has("worth", "total"))
        if is_free and (token.has(*CUES) or is_total or is_letter or is_kept):
            return token
    return None


def _has_own_chance(tokens: Tokens, at: int) -> bool:
    at += is_strange(token_at(tokens, at + 1))  # "100 gems with probability 0.1"
    return word_at(tokens, at + 1) in ("with", "(") and token_at(tokens, at + 2).has("chance")


def _can_be_chance(tokens: Tokens, at: int, value: sympy.Expr) -> bool:
    """A 1.2 can, so that the mistake is reported."""
    if tokens[at].has("signed", "money") or _has_own_chance(tokens, at):
        return False
    return not value.is_Integer or bool(value <= 1)


def _is_fraction(value: sympy.Expr) -> bool:
    return not value.is_number or bool(0 < value < 1)


def _looks_like_chance(tokens: Tokens, at: int, value: sympy.Expr) -> bool:
    """As in "with 0.3", "B (0.3)", "0.3 → B" and "to B 0.3,"."""
    if not ((_is_fraction(value) or tokens[at].text == "1.0") and _can_be_chance(tokens, at, value)):
        return False
    link, name, after = (token_at(tokens, at + step) for step in (-2, -1, 1))
    if says(name, "with", "(") or after.text in ("→", ":", "to", "each") or after.has("state", "ending"):
        return True
    is_landing = name.has("state") and (link.text in ("→", "to") or link.has("arrives", "stays"))
    is_choice = name.has("action") and has(tokens[:3], "policy") and not has(tokens, "pay", "worth")
    return (is_landing or is_choice) and strength(after) > 0


def _opens_distribution(tokens: Tokens, at: int) -> bool:
    """Whether it is the first of a list of fractions that sum to 1."""
    listed = takewhile(lambda token: token.kind == "number" or token.text in (",", "and"), tokens[at : at + 40])
    values = [token.value for token in listed if token.kind == "number"]
    return len(values) > 1 and all(0 < value < 1 for value in values) and sum(values) == 1


def _parallel(tokens: Tokens, at: int, value: sympy.Expr, earlier: list[Amount]) -> Amount | None:
    """The earlier amount of the sentence whose role a number without a cue shares."""
    if not earlier or _looks_like_chance(tokens, at, value):
        return None
    last, others = earlier[-1], of_role(earlier, "reward", "worth")
    could_be_chance = _can_be_chance(tokens, at, value) and (_is_fraction(value) or value in (0, 1))
    if last.role == "chance" and could_be_chance:
        is_pair = value.is_Integer and earlier[1:] and not is_listed(tokens, earlier[-2].at, last.at)
        if (is_listed(tokens, last.at, at) and not is_pair) or not (others or value.is_Integer):
            return last
    is_fraction = value.is_number and 0 < value < 1 and of_role(earlier, "chance")
    is_unlike = is_fraction and all(each.value.is_Integer for each in others)
    return others[-1] if others and not is_unlike else None


def _by_place(tokens: Tokens, at: int, value: sympy.Expr, earlier: list[Amount], default: str | None) -> str | None:
    token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    if _looks_like_chance(tokens, at, value) or _opens_distribution(tokens, at):
        return "chance"
    if default in ("worth", "chance"):
        return default if default == "worth" or _can_be_chance(tokens, at, value) else None
    if token.has("signed", "money") or _looks_paid(tokens, at, value) or (earlier and not _is_fraction(value)):
        return "reward"
    goes_on = after.is_mark(",") or after.has("every", "later", "owner")
    is_named = before.kind == "word" and not before.tags and not goes_on  # "Kiosk 3"
    is_titled = at > 1 and before.text.istitle() and len(before.text) > 2 and not strength(tokens[at - 2])
    return None if is_named or is_titled else default


def _looks_paid(tokens: Tokens, at: int, value: sympy.Expr) -> bool:
    """As in "sells for 5", "ends with 5", "a sure 5" and "5 at once"."""
    before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_price = before.text == "for" and has(preceding(tokens, at, 5), "sells", "action")
    is_last = before.text == "with" and has(preceding(tokens, at, 3), "ending", "away") and not _is_fraction(value)
    is_described = after.has("currency", "at-once", "forever", "chance", "rest", "sure") or after.text == "once"
    return is_price or is_last or is_described or before.has("sure") or _has_own_chance(tokens, at)
