"""Numbers and words that are no data: small talk, a title, the counts of a story."""

from collections import Counter

from examprep.reading.planning.syntax import ACTION, STATE, is_content, key
from examprep.reading.sentences.clauses import (
    AND,
    Tokens,
    around,
    clause,
    following,
    preceding,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def mute_chatter(sentences: list[Sentence]) -> None:
    """In "My aunt moved to Cork" nothing is a move or a state."""
    personal = [sentence for sentence in sentences if sentence.has("personal") and not _plainly_asks(sentence)]
    mentions = Counter(word for sentence in sentences if personal for word in set(map(key, sentence.tokens)))
    for tokens in (sentence.tokens for sentence in personal):
        has_data = tagged(tokens, "data", "term", "danger", "twist", "rest", "later", "sweep", "cycle", "switches")
        has_name = any(mentions[key(token)] > 1 for token in tokens if is_content(token) and not token.has("personal"))
        is_prose = all(token.kind in ("word", "mark") for token in tokens)
        for token in tokens if is_prose and not (has_data or has_name) else ():
            token.tags = frozenset({"function", "grammar"})
    rest = [sentence for sentence in sentences if not all(token.has("grammar") for token in sentence.tokens)]
    for sentence in sentences if len(rest) == 1 else ():
        sentence.is_request = sentence is rest[0]  # as it would be on its own


def _plainly_asks(sentence: Sentence) -> bool:
    """Unlike a sentence that is a request only for want of any other."""
    return sentence.is_request and (sentence.end == "?" or sentence.has("ask", "wh", "wanted", "explain"))


def take_asides(passage: Passage) -> None:
    for sentence in passage.sentences:
        _take_story_counts(sentence.tokens)
        for at, token in enumerate(sentence.tokens):
            if token.has("danger") and _is_harmless(sentence.tokens, at):
                token.take("a remark")
            elif token.text == "grid" and "×" in word_at(sentence.tokens, at - 1):
                sentence.tokens[at - 1].take("the size of the grid")
            elif token.has("step"):
                _label_steps(sentence.tokens, at)
    if passage.sentences and passage.items[1:]:
        _take_title(passage.sentences[0])


def _take_title(line: Sentence) -> None:
    is_data = line.has("pay", "chance", "cost") or any(each.subject for each in line.tokens)
    if (line.is_title or line.end == "\n") and not is_data:
        words = [each for each in line.tagged("danger") if not each.has("minimise", "unavailable")]
        take(words, "the title")


def _label_steps(tokens: Tokens, noun: int) -> None:
    """Read "step eight" and "days one to four" as if they were in figures."""
    if token_at(tokens, noun - 1).kind == "ordinal" and any(each.text.isdecimal() for each in tokens):
        tokens[noun - 1].tags |= {"data"}  # so its number is no mere story
    if word_at(tokens, noun - 1) not in ("on", "from", "at", "in", "for"):
        return
    is_range = tokens[noun].text.endswith("s") and word_at(tokens, noun + 2) in ("to", "through", "and")
    for number in tokens[noun + 1 : noun + 2 + 2 * is_range : 2]:
        if number.kind == "number" and number.has("spelt") and number.value.is_Integer:
            number.kind, number.text, number.tags = "label", str(number.value), frozenset({"step"})


def _take_story_counts(tokens: Tokens) -> None:
    """The "two agents" of a sentence with no other number."""
    numbers = [at for at, token in enumerate(tokens) if token.is_value and not token.use]
    for at in numbers if all(tokens[at].has("spelt") for at in numbers) else ():
        noun, lead = token_at(tokens, at + 1), tokens[clause(tokens, at).start : at]
        is_data = noun.has("unit", "term", "occasion", "way-noun", "state-like", "currency", "pay", "cost")
        is_data |= says(following(tokens, at, 2), "out", "out of", "in") or says(lead[-1:], "after", "for", "within")
        if noun.text.endswith("s") and not is_data and not tagged(lead, "pay", "cost"):
            tokens[at].take("part of the story")


def _is_harmless(tokens: Tokens, at: int) -> bool:
    """As in "the previous sweep", "until it ends", "goes up to B" and "I can't get it to work"."""
    word, after = word_at(tokens, at), token_at(tokens, at + 1)
    if word == "until":
        return not any(each.is_value and each.value != 0 for each in tokens) and bool(tagged(tokens[at:], "ending"))
    if not word.endswith(("n't", "not", "never")):
        is_upwards = word == "up to" and bool(tagged(following(tokens, at, 2), STATE, "state-noun"))
        return is_upwards or (word == "previous" and after.has("sweep", "policy", "worth"))
    if tagged(preceding(tokens, at, 3), "rest") and after.kind == "mark":
        return True  # "otherwise it does not"
    words = around(tokens, at, AND)
    is_personal = word.endswith("n't") or says(words, "i", "i'm", "my")
    is_data = tagged(words, STATE, ACTION, "prize", "chance", "ending", "stays", "step", "gamma")
    is_remark = word_at(tokens, at - 1) in ("i", "i'm") or (is_personal and not is_data)
    return is_remark and not any(each.is_value for each in words)
