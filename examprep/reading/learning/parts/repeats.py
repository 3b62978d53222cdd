"""How much of the experience counts: "three times in a row", "the same happens again", "only the last two steps"."""

from dataclasses import replace

from examprep.reading.learning.counts import CHECKED, REPEATS, Count, counts_in
from examprep.reading.learning.facts import Episode, copied, has_rewards, steps_in, until
from examprep.reading.learning.parts.history import History
from examprep.reading.sentences.paper import Doubt, Passage, Piece, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, is_strange, is_whole, says, spots
from examprep.reading.sentences.tokens import descend, take

MAX_REPEATS = 1000
MORE = ("more", "further", "another", "again", "additional", "extra")


def repeated(piece: Piece, history: History, is_varied: bool, averages: bool) -> History:
    """`is_varied` tells whether the part changes the method or the data, so that its "again" means from the start."""
    if "return" in history.columns or not has_rewards(history.episodes):
        return history
    is_later = bool(piece.earlier) and (not is_varied or piece.own.has("builds"))
    passages = [piece.own] if history.is_own else piece.scope
    counts = [count for count in counts_in(passages) if _is_repeat(count, history, averages)]
    take((count.token for count in counts), REPEATS)
    more = [count for count in counts if says(count.spot.before(1) + count.spot.after(3), *MORE)]
    times = {count.value for count in counts if count not in more} - {1}
    lines = [(line, is_later and passage is piece.own) for passage in passages for line in passage.sentences]
    again = [count.sentence for count in more for _ in range(min(count.value, MAX_REPEATS))]
    again = again if counts else [line for line, is_own in lines if _is_again(line, is_own)]
    is_of_some = len(history.episodes) > 1 and ((again and not history.known) or any(map(_is_of_one_episode, counts)))
    is_uncounted = not counts and any(line.has("all") and line.has("alike") for line, _ in lines)
    is_too_many = len(times) > 1 or max(times, default=1) + len(again) > MAX_REPEATS
    if is_of_some or is_uncounted or is_too_many or (times and history.known):
        raise Doubt("It is not clear how often the experience is repeated.")
    episodes = history.episodes * max(times, default=1)
    if not again:
        return replace(history, episodes=copied(episodes))
    goes_on = is_later or (piece.earlier and again[-1] in piece.own.sentences and not piece.own.has("restarts"))
    known = len(steps_in(episodes)) if goes_on else history.known
    episodes += [steps_in(history.episodes)[history.known :]] * len(again)
    return replace(history, episodes=copied(episodes), known=known, is_own=True)


def _is_of_one_episode(count: Count) -> bool:
    is_labelled = count.value > 1 and any(token.kind in ("label", "ordinal") for token in count.spot.clause)
    return is_labelled or any(token.use == "reward" for token in count.sentence.tokens)


def _is_repeat(count: Count, history: History, averages: bool) -> bool:
    sentence, unit, is_single = count.sentence, count.unit, len(steps_in(history.episodes)) == 1
    is_moment = sentence.is_request and count.is_after and unit != "pass" and not says(count.spot.after(2), *MORE)
    is_in_average = averages and sentence.has("visit", "present", "value")
    is_past = not sentence.is_request and (is_in_average or has(count.spot.clause, "earlier"))
    if count.is_place or is_moment or is_past or has(count.spot.lead[-3:], "gamma"):
        return False
    if unit == "pass":  # but in "plays x twice, from A to B and back" it counts the steps
        is_one_state = len({name for step in steps_in(history.episodes) for name in (step.state, step.next)}) == 1
        if is_one_state and count.value == sum(token.use == "reward" for token in count.spot.after(20)) > 1:
            return False  # "in A three times in a row, for 1, 4 and 8"
        is_governed = _is_of_experience(sentence) and (is_single or not _is_of_each_step(count.spot))
        if count.value > 1 and not is_governed:
            raise Doubt(f"It is not clear what is repeated in “{sentence.text}”.")
        tells_steps = any(token.use in ("state", "action") for token in sentence.tokens)
        return is_single or history.is_notation or sentence.has("episode", "again") or not tells_steps
    fits = (unit == "episode" and len(history.episodes) == 1) or (unit in ("update", "step") and is_single)
    is_run_for = says(count.spot.previous, "for") and sentence.has("method") and count.value > 1
    return fits and (is_run_for or sentence.has("again") or (unit == "update" and sentence.is_request))


def _is_of_experience(sentence: Sentence) -> bool:
    """Whether what it repeats is a step, an episode or an update, and not "I tried it twice"."""
    is_read = any(token.use not in (None, REPEATS, CHECKED, "no data") for token in descend(sentence.tokens))
    is_plain = sentence.has("happens", "again", "outcome") and not any(map(is_strange, sentence.tokens))
    return sentence.has("step", "episode", "update", "method") or is_read or is_plain


def _is_of_each_step(times: Spot) -> bool:
    """As in "each update is made twice", which is not the whole episode twice."""
    nouns = [word.following for word in spots(times.clause) if word.token.has("every")]
    return has(times.clause, "per-step") or has(nouns, "update", "step")


def _is_again(sentence: Sentence, is_later: bool) -> bool:
    """As in "the same transition happens again", with no reward of its own."""
    if (sentence.is_request and not is_later) or any(token.kind == "ordinal" for token in sentence.tokens):
        return False
    for clause in (spot.clause for spot in spots(sentence.tokens) if _says_again(spot)):
        uses = {token.use for token in clause}
        is_unnamed = has(clause, "step", "episode", "update", "happens") and not uses & {"state", "action"}
        is_told = is_unnamed or has(clause, "same-way")
        if is_told and has(clause, "every") and not has(clause, "same-way"):  # "the game repeats every day"
            raise Doubt("It is not clear how often the experience is repeated.")
        is_other = uses & {"reward", "cost", "no second visit"} or has(clause, "apart", "restarts", "initial")
        if is_told and not is_other:
            if not _is_of_experience(sentence):
                raise Doubt(f"It is not clear what is repeated in “{sentence.text}”.")
            return True
    return False


def _says_again(word: Spot) -> bool:
    """Not the noun of "in the autumn repeats"."""
    is_placed = says(word.before(3), "in", "from", "for", "at") and not has(word.lead, "unit", "same-way")
    is_noun = is_placed and says(word.token, "repeats", "repeat")
    return word.token.has("once-more") and not is_noun


def selected(passages: list[Passage], episodes: list[Episode]) -> list[Episode]:
    """As in "use only the last two transitions" and "ignore the first episode"."""
    for sentence in (sentence for passage in passages for sentence in passage.sentences):
        for spot in spots(sentence.tokens):
            if says(spot.token, "first", "last", "final") and (kept := _selection(spot, sentence, episodes)):
                return kept
    return episodes


def _selection(end: Spot, sentence: Sentence, episodes: list[Episode]) -> list[Episode]:
    numbers = [token for token in end.after(1) if is_whole(token)]
    noun, near = end.near(1 + len(numbers)), [*end.before(3), end.near(2 + len(numbers))]
    drops = [token for token in near if token.has("drop")]
    is_other = sentence.has("reward") or says(end.before(2), "before", "after")  # "just before the last step"
    is_used = says(near, "only", "just", "alone") and has(end.before(12), "does", "aside", "outcome") and not is_other
    are_returns = len(episodes) > 1 and not any(step.is_named for step in steps_in(episodes))
    by_episode = noun.has("episode") or (are_returns and (noun.has("return") or (bool(numbers) and noun is EDGE)))
    count, total = int(numbers[0].value) if numbers else 1, len(episodes if by_episode else steps_in(episodes))
    has_unit = by_episode or (noun.has("step") and len(episodes) == 1)
    if not (drops or is_used) or not has_unit or count > total or (drops and count == total):
        return []
    take([end.token, *drops, *numbers, *(word for word in near if word.has("only"))], "which experience is used")
    cut = count if says(end.token, "first") else total - count
    if says(end.token, "first") != bool(drops):
        return episodes[:cut] if by_episode else until(episodes, cut)
    return episodes[cut:] if by_episode else [episodes[0][cut:]]
