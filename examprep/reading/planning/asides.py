"""Numbers and words that are no data: a title, a student's own attempt, answers to choose from."""

from collections import Counter
from itertools import takewhile, zip_longest

from examprep.reading.clauses import AND, Tokens, around, clause, following, says, tagged, token_at, word_at
from examprep.reading.paper import Passage, Sentence
from examprep.reading.planning.syntax import ACTION, STATE, is_content, key
from examprep.reading.tokens import take


def mute_chatter(sentences: list[Sentence]) -> None:
    """In "My aunt moved to Cork 3 years ago" nothing is a move, a state or a number of steps."""
    personal = [sentence for sentence in sentences if sentence.has("personal") and not _plainly_asks(sentence)]
    mentions = Counter(word for sentence in sentences for word in set(map(key, sentence.tokens)))
    for tokens in (sentence.tokens for sentence in personal):
        has_data = tagged(tokens, "data", "term", "danger", "twist", "rest", "later", "sweep", "cycle", "switches")
        has_name = any(mentions[key(token)] > 1 for token in tokens if is_content(token) and not token.has("personal"))
        is_prose = all(
            token.kind in ("word", "mark") or word_at(tokens, at + 2) == "ago" for at, token in enumerate(tokens)
        )
        for token in tokens if is_prose and not (has_data or has_name) else ():
            token.tags = frozenset({"function", "grammar"})
    rest = [sentence for sentence in sentences if not all(token.has("grammar") for token in sentence.tokens)]
    for sentence in sentences if len(rest) == 1 else ():
        sentence.is_request = sentence is rest[0]  # as it would be on its own


def _plainly_asks(sentence: Sentence) -> bool:
    """Unlike a sentence that is a request only for want of any other."""
    return sentence.is_request and (sentence.end == "?" or sentence.has("ask", "wh", "wanted", "explain"))


def take_asides(passage: Passage) -> None:
    for sentence, after in zip_longest(passage.sentences, passage.sentences[1:]):
        _take_attempts(sentence.tokens, after.tokens if after else [])
        _take_scenery(sentence.tokens)
        _take_story_counts(sentence.tokens)
        _take_negations(sentence.tokens)
        if sentence.is_request:
            _take_options(sentence.tokens)
        elif sentence.previous and sentence.previous.is_request and token_at(sentence.tokens, 1).has("musing"):
            _take_musing(sentence, passage)
    if passage.sentences and passage.items[1:]:
        _take_title(
            passage.sentences[0], is_heading=passage.sentences[0].end == "\n" or bool(passage.section.title.chars)
        )


def _take_title(line: Sentence, is_heading: bool) -> None:
    tokens = line.tokens
    if tagged(tokens, "pay", "chance", "cost"):
        return
    if is_heading and not any(each.subject for each in tokens):
        take(
            (each for each in tagged(tokens, "danger") if not each.has("minimise", "unavailable", "softmax")),
            "the title",
        )


def _take_scenery(tokens: Tokens) -> None:
    """Steps numbered in words, and the "previous" sweep."""
    for at, token in enumerate(tokens):
        after = token_at(tokens, at + 1)
        if token.has("step") and after.has("spelt") and word_at(tokens, at - 1) in ("on", "from", "at", "in", "for"):
            _label_steps(tokens, at)
        elif word_at(tokens, at - 1) + token.text + word_at(tokens, at + 2) == "fromoneto":
            token.take("part of the story")  # "from one action to another"
        elif token.kind == "ordinal" and after.has("step") and any(each.text.isdecimal() for each in tokens):
            token.tags |= {"data"}  # so its number is no mere story
        elif after.text == "grid" and "×" in token.text:
            token.take("the size of the grid")
        elif says([token], "previous") and after.has("sweep"):
            token.take("the sweep before")


def _label_steps(tokens: Tokens, noun: int) -> None:
    """Read "step eight" and "days one to four" as if they were in figures."""
    is_range = tokens[noun].text.endswith("s") and word_at(tokens, noun + 2) in ("to", "through", "and")
    for number in tokens[noun + 1 : noun + 2 + 2 * is_range : 2]:
        if number.kind == "number" and number.has("spelt") and number.value.is_Integer:
            number.kind, number.text, number.tags = "label", str(number.value), frozenset({"step"})


def _take_story_counts(tokens: Tokens) -> None:
    """The "First:" that opens a request, and the "two agents" of a sentence with no other number."""
    if tokens[0].kind == "ordinal" and word_at(tokens, 1) in (":", ",") and token_at(tokens, 2).has("wh", "ask"):
        tokens[0].take("the order of the requests")
    numbers = [at for at, token in enumerate(tokens) if token.is_value and not token.use]
    for at in numbers if all(tokens[at].has("spelt") for at in numbers) else ():
        noun = token_at(tokens, at + 1)
        if says(following(tokens, at, 2), "out", "out of", "in"):
            continue
        is_thing = noun.text.endswith("s") and not noun.has(
            "unit", "term", "occasion", "way-noun", "state-like", "currency", "pay", "cost"
        )
        if (
            is_thing
            and not tagged(tokens[clause(tokens, at).start : at], "pay", "cost")
            and word_at(tokens, at - 1) not in ("after", "for", "within")
        ):
            tokens[at].take("part of the story")


def _take_attempts(tokens: Tokens, after: Tokens) -> None:
    """The 45 of "I got 45", unless this sentence or the one `after` it goes on as if it were a reward."""
    for at in (at for at, token in enumerate(tokens) if token.has("attempt")):
        place = next((place for place in range(at + 1, min(at + 5, len(tokens))) if tokens[place].is_value), None)
        if place and not tagged(tokens[at:place], "prize", "worth", "chance"):
            rest = list(takewhile(lambda token: not token.has("attempt"), [*tokens[place + 1 :], *after[:1]]))
            goes_on = tagged(rest[:1], "owner", "every", "pay", "currency") or tagged(rest, "sequel", "forever")
            is_data = goes_on and token_at(rest, 1).kind != "call"
            take([] if is_data or token_at(tokens, place + 2).is_value else [tokens[place]], "your own answer")


def _take_negations(tokens: Tokens) -> None:
    """That of "I can't get it to work" says nothing about the data."""
    for at, token in enumerate(tokens):
        if token.has("cost") and word_at(tokens, at + 1) == "with" and token_at(tokens, at + 2).has("chance"):
            token.take("an outcome")  # "and loses with probability 0.6"
        elif token.has("is-beaten") and (word_at(tokens, at + 1) in ("and", "(", ",") and tagged(tokens, "chance")):
            token.tags = frozenset({"function"})  # "or lose (reward 3)"
        elif (
            token.text == "until"
            and not any(each.is_value and each.value != 0 for each in tokens)
            and tagged(tokens[at:], "ending")
        ):
            token.take("the end of the episode")
        elif (
            token.text.endswith(("n't", "not"))
            and tagged(tokens[max(at - 2, 0) : at], "rest")
            and token_at(tokens, at + 1).kind == "mark"
        ):
            token.take("the other outcome")  # "and otherwise does not"
        elif token.has("danger") and token.text.endswith(("n't", "not", "never")):
            words = around(tokens, at, AND)
            is_personal = token.text.endswith("n't") or says(words, "i", "i'm", "my")
            is_data = tagged(words, STATE, ACTION, "prize", "chance", "ending", "stays", "step", "gamma")
            if not any(each.is_value for each in words) and (
                word_at(tokens, at - 1) in ("i", "i'm") or (is_personal and not is_data)
            ):
                token.take("a remark")


def _take_musing(sentence: Sentence, passage: Passage) -> None:
    """After the request, "I assumed sell, since 12 is more" only repeats numbers."""
    if word_at(sentence.tokens, 0) != "i" or sentence.has("gamma", "prize", "cost", "chance", "minimise"):
        return
    earlier = {token.value for token in passage.tokens if token.start < sentence.tokens[0].start}
    take((token for token in sentence.tokens if not token.is_value or token.value in earlier), "your own thoughts")


def _take_options(tokens: Tokens) -> None:
    """The numbers of a closing "7, 9 or 13"."""
    tail = list(takewhile(lambda token: token.is_value or token.text in (",", "or"), reversed(tokens)))
    lead = token_at(tokens, len(tokens) - len(tail) - 1)
    if len(tail) > 2 and tail[1].text == "or" and not lead.has("pay", "worth", "gamma") and not lead.is_mark("="):
        take((token for token in tail if token.is_value), "an answer to choose from")
