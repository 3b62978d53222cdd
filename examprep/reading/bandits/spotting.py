"""Names that show by their form: "arm 2", "Drug X", a_1, {left, right}, and the subscripts of symbols."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from examprep.reading.bandits.cues import CUES
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_label, is_counting, is_past, is_plural, is_unknown, is_whole
from examprep.reading.bandits.names import MOST_ARMS, PER_ARM, Names, index_of, is_letter_name
from examprep.reading.bandits.places import kind_spots, numbers_in, spots_in
from examprep.reading.facts.candidates import Mention, mentions, vector
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, says
from examprep.reading.sentences.tokens import Token, stem, take

MEASURES = ("pay", "average", "pull", "estimate", "expected", "level", "gap", "count", "rate")


def label_series(lines: Sequence[Sentence]) -> None:
    """Any noun names arms by number if it does so from 1 up: "Design 1 ... design 2"."""
    series: dict[str, list[Spot]] = defaultdict(list)
    for here in numbers_in(lines):
        noun = here.previous
        is_noun = noun.has("arm") or (is_unknown(noun) and not noun.text.endswith(("ed", "ing")))
        is_number = is_whole(here.token) and here.token.text.isdecimal() and not says(here.following, "times")
        if is_number and is_noun and not is_plural(noun):
            series[stem(noun.text)].append(here)
    for places in series.values():
        numbers, noun = sorted({int(here.token.value) for here in places}), places[0].previous
        is_series = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        if is_series and (noun.has("arm") or noun.text.istitle() or len(places) > 2):
            for here in places:
                here.previous.tags |= {"arm", "numbered"}
                as_label(here.token, *here.previous.tags)


def label_listed(sentence: Sentence, names: Names) -> None:
    """ "Actions, called 1, 2 and 3", "arms numbered 1 to 4" and "arm a = 2" name arms by bare numbers."""
    for here in (here for here in numbers_in([sentence]) if is_whole(here.token)):
        if _is_played(here):
            here.token.subject = None
            as_label(here.token, "arm")
        elif here.token.has("key") or _is_next_label(here):
            as_label(here.token, "arm")
        _add_range(here, names)
    for value in (value for mention in mentions(sentence) if _numbers_arms(mention) for value in mention.values):
        value.subject = None
        as_label(value, "arm")


def _is_played(here: Spot) -> bool:
    """The 2 of "a = 2" and "arm: 2", unlike that of "pulls of each arm: 2"."""
    subject = here.token.subject
    is_entry = here.near(-3).has("each", "arm") or here.near(-3).kind == "ordinal" or says(here.near(-2), "a")
    is_played = subject is not None and says(subject, "a", "arm", "action")
    is_played &= not any(word.subject and word.subject.text == "b" for word in here.tokens)  # "a = 3, b = 7"
    is_played &= all(each.text != "A" for each in here.token.subjects)
    return is_played and here.token.use is None and not (is_entry and here.previous.is_mark(":"))


def _is_next_label(here: Spot) -> bool:
    """The 2 of "arm 1 or 2", "arm 1, 2, 3" and "a = 0, 1, 2"."""
    last = here.near(-2)
    is_listed = says(here.previous, ",", "or") and last.kind == "label" and last.has("arm")
    if not (is_listed and is_counting([last, here.token])):
        return False
    is_stated = any(word.text == "a" for word in here.before(2 * int(here.token.value) + 2))
    return (is_stated or here.near(2).text == "3" or says(here.previous, "or")) and not here.following.has("unit")


def _add_range(here: Spot, names: Names) -> None:
    """The arms "1 to 4" or "1, …, 4"."""
    last = here.near(4) if says(here.near(2), "…") else here.near(2)
    is_range = says(here.after(2), "-", "…", "to", "through") and is_whole(last) and here.token.value <= 1
    is_of_arms = has(here.before(4), "arm", "naming") and not has([*here.before(3), here.near(3)], "round", "pay")
    if is_range and is_of_arms and last.value <= MOST_ARMS:
        for number in range(int(here.token.value), int(last.value) + 1):
            names.add(str(number))
        take([here.token, last], "the arms")


def _numbers_arms(mention: Mention) -> bool:
    """Whether a list 1, 2, 3 names the arms, and is no statistic of theirs."""
    if not is_counting(mention.values) or mention.values[0].value > 1:
        return False
    if mention.subjects:
        return mention.subjects[-1].text in ("i", "j")
    last = Spot(mention.before, len(mention.before) - 1)
    near = [word for word in mention.before if word.kind == "word"][-4:]
    near = near[-1:] if has(near[-2:-1], "naming") else near
    is_measure = any(word.has(*MEASURES) and not word.has("arm", "naming", "trying") for word in near)
    is_row = last.token.is_mark(":") and len(last.previous.text) == 1 and last.previous.text.isupper()
    is_span = says(last.token, "between") and mention.values[0].value == 0
    return has(mention.before, "arm") and not (is_measure or is_row or is_span or has(mention.tail[:1], "unit"))


def spot(lines: Sequence[Sentence], names: Names) -> None:
    places = [here for here in spots_in(lines) if here.token.use is None]
    numbered = {here.token.name: here.token.base for here in places if here.token.sub.isdecimal()}
    indexed = Counter(numbered.values())
    stated = Counter(here.token.subject.base for here in places if here.token.subject)
    indices: list[str] = []
    letters: list[Spot] = []
    for here in places:
        token = here.token
        if token.kind == "label" and token.has("arm"):
            indices.append(token.name)
        elif token.kind == "group" and _lists_names(here):
            for name in token.names:
                names.add(name)
            token.take("the arms")
        elif token.kind == "word" and (
            token.has("key") or _is_stated_arm(here) or _is_indexed_name(here, indexed, stated)
        ):
            names.add(token.name)
        elif token.kind == "word" and len(token.name) == 1 and is_letter_name(here):
            letters.append(here)
        indices += [index for value in [token, *vector(token)] for index in _indices(value, stated)]
        indices += filter(None, [index_of(token)] if _lacks_value(here) else [])
    articles = [here for here in places if here.token.text == "a"]
    has_a = any("a" in (here.token.sub, *here.token.names[-1:]) for here in places if here.token.kind != "mark")
    has_a |= any(here.previous.has("arm") or says(here.following, "and", ":") for here in articles)
    _add_letters(letters, indices, names, has_a)
    is_lone = len({*indices}) == 1 and indices[0].isdecimal() and int(indices[0]) > 4
    if is_lone and not any(here.token.kind == "label" for here in places):
        indices = []  # the 8 of a lone Q_8 is a time
    for name in _headings(lines) or _keys(lines) if not names.all and not indices else []:
        names.alias(name.split()[-1], names.add(name))
    for index in sorted(indices, key=lambda index: (index.isdecimal(), len(index) == 1)):
        is_place = index.isdecimal() and names.all and not any(map(str.isdecimal, "".join(names.all)))
        if not is_place:
            names.add(index)
    names.sort()
    label_known(lines, names)


def _is_stated_arm(here: Spot) -> bool:
    """The x of "arm = x"."""
    is_stated = here.previous.is_mark("=") and says(here.near(-2), "arm", "action")
    return is_stated and not here.token.has("grammar", "determiner")


def label_known(lines: Sequence[Sentence], names: Names) -> None:
    """ "Layout 4", once 4 is known as a name, and "beam 3" if the arms were counted as beams."""
    places = numbers_in(lines)
    counted = [word for here in places if here.token.value == len(names.all) > 1 for word in here.after(2)]
    nouns = {stem(word.text) for word in counted if is_plural(word) and not word.has("unit", *CUES)}
    for here in places:
        noun, before = here.previous, here.near(-2)
        is_noun = (noun.has("arm") or stem(noun.text) in nouns) and not is_plural(noun)
        is_noun &= says(before, "that", "which") or not before.has("determiner", "each")
        if is_noun and here.token.text in names.all and not here.token.use and not here.following.has("unit"):
            as_label(here.token, "arm")


def _lacks_value(here: Spot) -> bool:
    """As in "Q(c) = ."."""
    value = here.near(2)
    is_stated = here.following.is_mark("=") and here.token.means(*PER_ARM) and here.token.base != "R̄"
    return is_stated and not (value.items or value.is_value or value.kind == "label" or value.is_mark("("))


def _indices(value: Token, stated: Counter[str]) -> list[str]:
    """The arms in the symbol that a value is stated for: μ_A, Q(x, y, z), Q(a1..a4), rewards_B."""
    subjects = [each for each in value.subjects if _is_per_arm(each) or (value.has("drawn") and each.means("reward"))]
    size = len(vector(value))
    if subjects and len(subjects[-1].items) == size > 1:
        return subjects[-1].names
    if not value.is_value:
        subjects = [each for each in subjects if ".." in each.text]
    return [index for subject in subjects if (size or value.is_value) and (index := index_of(subject))]


def _keys(lines: Sequence[Sentence]) -> list[str]:
    """The words that values are filed under: "Canal: 3, 8", "east ~ Beta(2, 3)". Among them, ours are names too."""
    keys = [here for line in lines if not line.is_request for here in kind_spots(line.tokens, "word") if _is_key(here)]
    nouns = Counter(here.token.text for here in keys)
    own = {here.token for here in keys if nouns[here.token.text] == 1 and is_unknown(here.token)}
    keys = [here for here in keys if here.token in own or " " not in _in_full(here)]
    plain = [here for here in keys if not here.token.has(*CUES, "data", "unit", "heading", "parameter", "equals")]
    shapes = {_shape(here) for here in plain if _is_free(here.token)}
    found = [here for here in plain if _is_free(here.token) or _shape(here) in shapes]
    if 2 * len(found) >= len(keys):
        found += [here for here in keys if _shape(here) in shapes and not _names_role(here)]
    names = [_in_full(here) for here in keys if here in found]
    return names if len({*names}) > 1 and 2 * len(names) > len(keys) else []


def _in_full(key: Spot) -> str:
    """As in "food truck: 4"."""
    is_long = key.at == 1 and key.following.is_mark(":") and _is_free(key.previous) and not key.previous.has("arm")
    return f"{key.previous.name} {key.token.name}" if is_long else key.token.name


def _headings(lines: Sequence[Sentence]) -> list[str]:
    """The last words of short lines that each have lines of data below them."""
    heads = [line.previous for line in lines if line.previous and any(word.is_value for word in line.tokens)]
    rows = [[word for word in line.tokens if word.kind != "mark"] for line in heads if line.end == "\n"]
    words = [row[-1] for row in rows if 0 < len(row) < 3 and all(word.kind == "word" for word in row)]
    names = [word.name for word in words if _is_free(word)]
    return names if len({*names}) == len(words) > 1 else []


def _is_key(here: Spot) -> bool:
    word, is_first = here.token, not any(each.kind != "mark" for each in here.before(3))
    is_date = word.has("period") and word.text.istitle()
    if is_date or word.has("epsilon", "alpha", "gamma", "lambda", "parameter", "draw"):
        return False
    if is_first and here.following.is_value and here.near(2) is EDGE:
        return len(word.text) > 2 and not word.symbol and not word.has("numbered")  # a line such as "oak 0.6"
    is_bracketed = here.following.is_mark("(") and here.near(3).is_mark(")")
    if len(word.text) < 2 or word.symbol or not (is_bracketed or here.following.is_mark(":~→=")):
        return False
    before = here.previous
    is_apart = before.kind == "mark" or before.has("and", "equals", "span", *CUES) or here.following.is_mark("~")
    if here.following.is_mark(":") and (is_first or (here.at == 1 and (before.has("arm") or _is_free(before)))):
        return any(each.is_value or each.has("untried") for each in here.tokens)
    return is_apart and (here.near(2).is_value or bool(vector(here.near(2))))


def _names_role(key: Spot) -> bool:
    return key.token.has("round", "times") or (key.token.has("pull", *OUTCOMES) and is_plural(key.token))


def _shape(key: Spot) -> tuple[object, ...]:
    is_list = key.near(3).is_mark(",") and key.near(4).is_value
    return "" if key.following.is_value else key.following.text, key.near(2).kind, key.near(2).has("drawn"), is_list


def _is_free(word: Token) -> bool:
    is_thing = word.has("arm") and not is_plural(word) and not word.has("data", "pull")
    return is_unknown(word) or word.has("namelike") or is_thing


def _add_letters(letters: list[Spot], indices: list[str], names: Names, has_a: bool) -> None:
    """A lone letter is a name only after a noun."""
    found = [here.token.name for here in letters]
    if "b" in indices + found and has_a:
        names.add("a")
    has_rivals = len({*found, *names.all, *indices}) > 1
    is_article = {*found} == {"A"} and any(len(index) > 2 for index in indices)
    if not is_article and all(len(name) == 1 and not name.isdecimal() for name in names.all):
        for here in letters:
            if has_rivals or here.previous.has("arm") or is_unknown(here.previous):
                names.add(here.token.name)


def _is_per_arm(subject: Token) -> bool:
    is_word = subject.has("average", "estimate", "count", "pull", *OUTCOMES, "prize", "gap", "expectation")
    return subject.kind in ("word", "call") and (subject.means(*PER_ARM) or is_word)


def _is_indexed_name(here: Spot, indexed: Counter[str], stated: Counter[str]) -> bool:
    token, before = here.token, here.previous
    if not token.sub.isdecimal() or token.sup or token.has("method", "index") or not token.base.isascii():
        return False
    if token.base == "a" or (token.has("arm") and len(token.base) > 1):
        return True
    has_noun = before.has("arm") and not is_plural(before) and not is_past(before)
    if has_noun and not here.following.is_mark("=") and token.base not in "QNn":
        return True
    is_stated = stated[token.base] > 0 and not here.following.is_mark(":")
    is_symbol = token.means(*PER_ARM, "reward", "time") and (token.base not in "TSWFLH" or is_stated)
    return not is_symbol and indexed[token.base] > 1


def _lists_names(here: Spot) -> bool:
    group, before = here.token, here.before(3)
    entries = [item[0] for item in group.items if len(item) == 1]
    is_set = group.text[0] == "{" or has(before[-2:], "arm")
    if not is_set or not len(entries) == len(group.items) == len({*group.names}) > 1:
        return False
    if all(entry.kind == "word" for entry in entries):
        plain = [each for each in entries if not each.sub]
        return not has(plain, "prize", "pull", "arm-only", "average", "alpha", "true")
    speaks_of_arms = any(word.has("arm") or word.means("played") for word in before) and not has(before, "prize")
    return speaks_of_arms and is_counting(entries) and entries[0].value <= 1
