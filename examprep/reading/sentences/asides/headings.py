"""The numbering in a question's opening lines: "Test 2, no. 5", "Card 14 · Step sizes", "4 Learning to trade"."""

import re
from itertools import pairwise

from examprep.reading.sentences.spots import EDGE, Spot, has, has_mark, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, stem

MAX_HEADING = 24  # tokens
YEARS = range(1930, 2100)
_SUBJECTS = ("a", "an", "the", "he", "she", "it", "we", "you", "they")


def numbering(tokens: list[Token], end: str, rest: list[Token]) -> list[Token]:
    """What to drop of an opening sentence. In the `rest` of the text, the same word must not number anything."""
    if tokens[0].has("field") and has(tokens, "allowance") and not has(tokens, "ours") and not has_mark(tokens, "=→"):
        return tokens
    if _is_own_number(tokens, end):
        return tokens[:1]
    stop = next((at for at, token in enumerate(tokens) if token.is_mark(":·—|")), len(tokens))
    for length in (len(tokens), stop):
        head, tail = tokens[:length], tokens[length:]
        if 0 < length <= MAX_HEADING and (end != "?" or tail) and _is_heading(head, end, tail + rest):
            words = [token for token in head if token.kind != "mark" and not (is_numeral(token) or _is_formal(token))]
            if not words:
                return tokens[: length + 1]
            start = head.index(words[0])
            return head[:start] + [token for token in head[start:] if token not in words and not token.is_mark(",()")]
    return []


def _is_own_number(tokens: list[Token], end: str) -> bool:
    """The "6.1" of "6.1 An episode runs" and "6.1 (Hoeffding)", or a "13." on its own."""
    number, words = tokens[0], [token for token in tokens[1:4] if not token.is_mark("(")]
    if not words:
        return end == "." and number.text.isdecimal() and number.text != "1"
    opens_sentence = words[0].text.istitle() and not words[0].has("ours") and not any(map(is_numeral, words[:2]))
    return opens_sentence and bool(re.fullmatch(r"[1-9]\d?\.\d\d?", number.text))


def is_numeral(token: Token) -> bool:
    return token.kind not in ("word", "call") and any(map(str.isdecimal, token.text))


def is_year(token: Token) -> bool:
    return token.text.isdecimal() and int(token.text) in YEARS


def _is_formal(word: Token) -> bool:
    return (word.has("paper", "allowance") or says(word, "no.", "nr.")) and not word.has("ours") and word.text != "Q"


def _is_heading(tokens: list[Token], end: str, rest: list[Token]) -> bool:
    numbers = [spot for spot in spots(tokens) if is_numeral(spot.token)]
    nouns = {stem(spot.previous.text) for spot in numbers if spot.previous.kind == "word"}
    if not numbers or has_mark(tokens, "=→") or _numbers_others(nouns, rest):
        return False
    if (says(tokens[0], *_SUBJECTS) or says(tokens, "are", "were")) and not has(tokens, "reference"):
        return False  # "She draws card 7"
    is_marked = has(tokens, "paper") or has_mark(tokens[:1], "#") or (end == "\n" and _opens_title(numbers[0]))
    return is_marked and all(_is_of_paper(spot) or _opens_title(spot) for spot in numbers)


def _numbers_others(nouns: set[str], rest: list[Token]) -> bool:
    """As "Test" does in "Test 1: 4 points. Test 2: none", which is a record."""
    return any(is_numeral(number) and stem(noun.text) in nouns for noun, number in pairwise(rest))


def _is_of_paper(spot: Spot) -> bool:
    """The numbers of "Quiz 6, #2", "CS 188", "(12 p.)", "25 minutes" and "5 of 10"."""
    token, previous, following = spot.token, spot.previous, spot.following
    if previous.has("paper") or says(previous, "#", "№", "no", "no.", "nr.", "number"):
        return not following.has("ours")
    if following.has("allowance"):
        is_closing = previous.is_mark("([") and spot.near(2).is_mark(")]") and spot.near(3) is EDGE
        stands_apart = previous.kind != "word" and (not previous.is_mark(":") or spot.near(-2).has("field"))
        return is_closing or (stands_apart and not has(spot.lead, "ours"))  # unlike "The quiz pays 10 points"
    if previous.is_mark("([") and _are_marks(spot):
        return True
    if says(previous, "of", "/", "-", ":", ".") and spot.at > 1 and _goes_on(spot):
        return True
    is_course = previous.text.isupper() and len(previous.text) > 1 and is_whole(token) and not previous.tags
    return is_course or is_year(token)


def _goes_on(number: Spot) -> bool:
    """From a field ("Weightage: 30%") or from the number before ("5 of 10", "23:59"), unlike "Week 1: 4"."""
    earlier = Spot(number.tokens, number.at - 2)
    is_joined = number.previous.text in ("of", "/") or not number.token.spaced
    return earlier.token.has("field") or (is_joined and is_numeral(earlier.token) and _is_of_paper(earlier))


def _are_marks(number: Spot) -> bool:
    """As in "(10%)", and in "(5 b.)" or "(4p)" straight after the question's own number."""
    if number.token.kind == "formula":
        return number.token.text.endswith("p") and is_numeral(number.near(-2))
    if number.token.has("percent"):
        return number.following.is_mark(")]") and not has(number.before(3), "ours")
    closes = number.near(2) is EDGE or number.near(2).is_mark(")]")
    return closes and is_numeral(number.near(-2)) and number.following.kind == "word" and not number.following.tags


def _opens_title(spot: Spot) -> bool:
    """The section number of "7 Learning to trade", unlike the counts of "3 Arms" and "2-Step return"."""
    word = spot.following
    is_counted = word.hyphenated or word.has("ours", "numbered") or word.text.endswith("s")
    is_title = word.kind == "word" and word.text[0].isupper() and len(word.text) > 1
    return spot.at == 0 and spot.token.text[0].isdecimal() and is_title and not is_counted
