"""Experience written in a notation: tuples, arrow chains and flat lists, cut into episodes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from examprep.reading.candidates import vector
from examprep.reading.learning.experience import spread
from examprep.reading.learning.facts import Episode, Facts
from examprep.reading.learning.layouts import Atom, Run, best_layout, steps_of
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take
from examprep.reading.values.names import Names, is_name

SEPARATORS = ",→:/|-()>…"
MAX_COPIES = 1000


@dataclass
class Stretch:
    """One run, with what stands around it."""

    run: Run
    line: Sentence
    label: Token | None  # the "Episode 2" or "Monday" before it
    copies: int = 1
    is_open: bool = False  # it trails off in dots
    rewards: list[Token] = field(default_factory=list)  # listed after it, on its line


def slot_of(tokens: list[Token]) -> str | None:
    """What a header or a label such as s', "next state" or R_{t+1} stands for, as a letter of a layout."""
    if any(token.has("next-state") for token in tokens):
        return "n"
    if any(token.has("next-action") for token in tokens):
        return "b"
    for slot, tags in (("r", ("reward", "cost")), ("a", ("action",)), ("s", ("state",)), ("t", ("time",)), ("d", ("terminal",))):
        if found := [token for token in tokens if token.means(*tags) and (token.has(*tags) or len(tokens) == 1)]:
            is_next = found[0].sup == "'" or "+1" in found[0].sub or "next" in found[0].sub or tokens[0].text.casefold() == "next"
            return {"s": "n", "a": "b"}.get(slot, slot) if is_next else slot
    return "n" if len(tokens) == 1 and tokens[0].text.casefold() in ("next", "to") else None


def stated_layouts(lines: list[Sentence]) -> list[str]:
    """The orders that the question gives, as in "(s, a, s', r)" or "state, action, reward"."""
    found = []
    for line in lines:
        lists = [token.items for token in line.tokens if token.kind == "group"]
        lists.append([[token] for token in line.tokens if not token.is_mark(",→/()")])
        letters_in_groups = ["".join(slot_of(item) or "." for item in items) for items in lists[:-1]]
        for items in lists:
            letters = "".join("." if item[0].sub.isdecimal() else slot_of(item) or "." for item in items)
            for word in letters.split("."):
                word = word.replace("s", "S", 1).replace("s", "n").replace("S", "s")
                is_whole = items is not lists[-1] and len(word) == len(items)
                if word.lstrip("t")[:1] == "s" and len(set(word)) == len(word) >= 3 - is_whole:
                    found.append(word)
        if any(a.has("next-state") and b.text in ("and", ",") and c.has("reward") for a, b, c in zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False)) or "nr" in letters_in_groups:
            found.append("nr")
    return sorted(dict.fromkeys(found), key=len, reverse=True)


def read_sequences(passage: Passage, facts: Facts, names: Names, stated: list[str], uses_actions: bool) -> None:
    cells = [cell for sheet in passage.sheets for row in sheet.rows for cell in row]
    stretches = [each for line in passage.lines for each in _stretches(line, names, facts, line in cells)]
    _read_weighted_returns(passage, facts)
    stretches = [each for each in stretches if each.run[0].token.use is None and not (each.run[0].whole and each.run[0].whole.use)]
    stretches = [each for each in stretches if _is_experience(each, stretches, names)]
    has_rewards = bool(facts.episodes) or any(each.rewards or any(a.token.is_value for a in each.run) for each in stretches)
    stretches = [each for each in stretches if not has_rewards or each.rewards or _may_end(each.run) or any(a.token.is_value for a in each.run)]
    if not stretches:
        return
    shared = best_layout([each.run for each in stretches], names, stated, uses_actions)
    if not any(atom.token.is_value for each in stretches for atom in each.run) and all(any(t.has("next-state") and t.text.endswith("s") for t in each.line.tokens) for each in stretches):
        shared = "n"
    layouts = [shared or best_layout([each.run], names, stated, uses_actions) for each in stretches]
    read = [(each, layout, steps_of(each.run, layout, names)) for each, layout in zip(stretches, layouts, strict=True) if layout]
    is_labelled = any(each.label and not _labels_step(each.label) for each, _, _ in read)
    is_listing = any(len(steps) > 1 for _, _, steps in read)
    episodes: list[Episode] = []
    for each, layout, steps in read:
        if each.rewards:
            steps = spread([steps], "reward", list(take(each.rewards, "reward")))[0]
        if each.is_open and steps[-1].next is None and steps[-1].reward is not None:
            steps[-1].next = "…"
        is_titled = each.label is not None and not _labels_step(each.label)
        opens = is_titled if is_labelled else is_listing and "n" not in layout and not _runs_on(each)
        if not episodes or opens or each.copies > 1:
            episodes += [[replace(step) for step in steps] for _ in range(each.copies)]
        else:
            _extend(episodes, steps)
        if each.label:
            each.label.take("a label")
    facts.episodes += episodes


def _read_weighted_returns(passage: Passage, facts: Facts) -> None:
    """Pairs of numbers after a pair of names such as (ρ, G)."""
    order: list[str] = []
    for group in (token for line in passage.sentences for token in line.tokens if token.kind == "group" and len(token.items) == 2):
        roles = [role for item in group.items for role in ("ratio", "return") if any(token.means(role) for token in item)]
        if sorted(roles) == ["ratio", "return"]:
            order = roles
        elif order and len(values := vector(group)) == 2:
            group.take("an episode")
            for role, value in zip(order, values, strict=True):
                facts.columns.setdefault(role, []).append(value.take(role))


def _may_end(run: Run) -> bool:
    """A line without a reward among lines with one can only say where the data stops."""
    return len(run) <= 2 and run[0].opens and run[0].whole is not None and run[0].whole.text[0] != "{"


def _labels_step(label: Token) -> bool:
    return (label.means("step", "time", "update") and not label.has("episode")) or (label.kind == "number")


def _runs_on(stretch: Stretch) -> bool:
    previous = stretch.line.previous
    return stretch.line.tokens[0].is_mark("→") or (previous is not None and previous.tokens[-1].is_mark(",→"))


def _extend(episodes: list[Episode], steps: Episode) -> None:
    last = episodes[-1][-1]
    if last.next is None:
        last.next = steps[0].state
        if steps[0].reward is None and last.reward is not None and len(steps) == 1 and steps[0].next is None:
            last.next_action = steps[0].action
            return
    episodes[-1] += steps


def _is_experience(stretch: Stretch, all_: list[Stretch], names: Names) -> bool:
    run, line = stretch.run, stretch.line
    if all(slot_of(atom.tokens) and not atom.token.sub.isdecimal() and not atom.role for atom in run):
        is_format = len({slot_of(atom.tokens) for atom in run}) > 1
        if is_format:
            return False
    lead = [token for token in line.tokens if token.end <= run[0].tokens[0].start]
    cue = next((t for t in reversed(lead) if t.has("episode", "step", "visit", "value", "trace", "chance", "policy", "feature") or t.text in "VQ"), None)
    heading = line.heading.tokens if line.heading and not lead else []
    cue = cue or next((t for t in reversed(heading) if t.has("episode", "step", "visit", "value") or t.text in "VQ"), None)
    is_cued = cue is not None and cue.has("episode", "step", "visit")
    numbers = sum(atom.token.is_value for atom in run)
    inside = [token for token in line.tokens if run[0].tokens[0].start <= token.start <= run[-1].token.start]
    has_arrow = any(token.is_mark("→") for token in inside)
    tuples = sum(atom.opens for atom in run)
    if any(atom.role for atom in run) and not tuples and not has_arrow:
        return False  # labelled facts, which the story reads
    if numbers == len(run) and any(token.has("reward", "return") and token.text.endswith(("s", "reward")) for token in lead) and not any(map(slot_of, ([t] for t in lead if t.has("state")))):
        return False  # lists of rewards
    if any(atom.whole and atom.opens and len(atom.whole.items) > 2 for atom in run):
        return numbers < len(run) or is_cued or len(all_) > 1 or tuples > 1 or (len(run) > 3 and not cue)
    if cue is not None and not is_cued and not (has_arrow and len(run) > 2):
        return False
    if has_arrow and heading and any(t.has("policy") for t in heading) and not is_cued and not numbers:
        return False
    if has_arrow:
        is_one_move = len(run) == 2 or (numbers == 0 and not tuples and sum(t.is_mark("→") for t in inside) == 1)
        return is_name(run[0].token) and (not is_one_move or bool(stretch.rewards))
    is_whole_line = len(inside) + 2 * bool(stretch.label) + 3 >= len(line.tokens) and not line.is_request
    if tuples:
        return (tuples > 1 or len(all_) > 1) and (is_cued or (numbers > 0 and (is_whole_line or tuples > 2)))
    if all(atom.token.kind in ("label", "number") and not atom.token.has("state") for atom in run) or (run[0].token.is_value and not names.knows("state", run[0].name)):
        return False
    if len(run) == 2 and numbers and names.knows("state", run[0].name) | any(other.run[0].name == run[0].name or run[0].name in (a.name for a in other.run) for other in all_ if len(other.run) > 3) and any(len(other.run) > 3 and (other.line is line or len(line.tokens) < 9) for other in all_) and not line.has("value"):
        return True
    if numbers:
        return (len(run) >= 3 and (is_cued or is_whole_line or len(run) >= 5)) or (is_whole_line and len(all_) > 1 and (is_cued or bool(stretch.label) or names.knows("state", run[0].name)))
    distinct = len({atom.name for atom in run}) == len(run)
    declares = any(t.has("state", "action", "not-terminal") and t.text.endswith("s") for t in lead[-3:]) and not any(t.has("visit", "episode") or t.text in ("through", "along") for t in lead)
    is_actions = any(t.has("action") and t.text.endswith("s") for t in lead[-6:]) or all(atom.token.has("likely-action") for atom in run)
    return len(run) >= 3 and not is_actions and not (distinct and (declares or not is_cued or line.is_request) and (declares or not run[-1].token.has("terminal")))


def _stretches(line: Sentence, names: Names, facts: Facts, is_cell: bool) -> Iterator[Stretch]:
    tokens = line.tokens
    at, label = _label(line)
    while at < len(tokens):
        run, end = _run(tokens, at, names, facts)
        if run and (len(run) > 1 or (run[0].token.has("terminal") and len(tokens) == 1 and not is_cell)):
            copies, used = _copies(tokens, end)
            yield Stretch(run, line, label or _inner_label(tokens, at), copies, any(t.is_mark("…") for t in tokens[end - 1 : end + 1]), [] if any(a.token.is_value for a in run) else _rewards_after(tokens[end:]))
            take(used, "how often it occurs")
            label = None
        at = max(end, at + 1)


def _rewards_after(tokens: list[Token]) -> list[Token]:
    """As in "A → B → T, rewards 1, 2"."""
    at = next((at for at, token in enumerate(tokens[:3]) if token.has("reward") and token.text.endswith("s")), len(tokens))
    rest = [token for token in tokens[at + 1 :] if not (token.is_mark(",:=)") or token.has("and"))]
    values = [value for token in rest for value in vector(token) or [token]]
    return values if all(value.kind == "number" and value.use is None for value in values) else []


def _label(line: Sentence) -> tuple[int, Token | None]:
    """Where the line's data begins, after "Episode 2:", "h1:" or "3.", and that label, or its heading's."""
    tokens = line.tokens
    colon = next((at for at, token in enumerate(tokens[:5]) if token.is_mark(":")), None)
    if colon and colon + 1 < len(tokens) and not any(t.is_mark("→,") or t.kind == "group" for t in tokens[:colon]):
        label = next((token for token in tokens[:colon] if token.kind in ("label", "ordinal", "number")), tokens[colon - 1])
        if label.subject:
            label.tags |= label.subject.symbol
        if label.kind == "ordinal":
            label.tags |= tokens[colon - 1].tags
        return colon + 1, label
    if len(tokens) > 2 and tokens[0].text.isdecimal() and tokens[1].is_mark(")"):
        return 2, tokens[0]
    previous = line.previous.tokens if line.previous else []
    titles = [token for token in previous if token.kind == "label" and token.has("episode")]
    if len(previous) == 1 and previous[0].text.isdecimal() and line.previous and line.previous.end == ".":
        return 0, previous[0]
    return 0, titles[0] if titles and len(previous) < 5 else None


def _inner_label(tokens: list[Token], at: int) -> Token | None:
    return next((t for t in tokens[max(at - 3, 0) : at] if t.kind in ("label", "ordinal") and (t.has("episode") or t.kind == "ordinal")), None)


def _copies(tokens: list[Token], end: int) -> tuple[int, list[Token]]:
    """As in "B, 1 (six times)" and "A, 0 ×3"."""
    rest = [token for token in tokens[end : end + 5] if not token.is_mark("(),[") and token.text not in ("seen", "observed", "occurs")]
    if len(rest) > 1 and rest[0].text in ("×", "x", "*") and rest[1].text.isdecimal():
        number = rest[1]
    elif rest and rest[0].kind == "word" and rest[0].base == "x" and rest[0].sub.isdecimal():
        return int(rest[0].sub), rest[:1]
    elif rest and rest[0].kind == "number" and (rest[0].has("times") or (rest[1:] and rest[1].text in ("times", "episodes"))):
        number = rest[0]
    else:
        return 1, []
    if not number.value.is_Integer or not 0 < number.value <= MAX_COPIES:
        raise Doubt(f"An episode can be repeated up to {MAX_COPIES:,} times, not {number.text}.")
    return int(number.value), [number]


def _run(tokens: list[Token], at: int, names: Names, facts: Facts) -> tuple[Run, int]:
    """The atoms that follow one another from here, and where they end."""
    run: Run = []
    end, depth, is_separated = at, 0, True
    is_bracketed = at > 0 and tokens[at - 1].is_mark("(")  # as in (A, r = 1) → (B, r = 2)
    while at < len(tokens):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
        if run and token.is_mark("(") and following and following.has("terminal") and at + 2 < len(tokens) and tokens[at + 2].is_mark(")"):
            facts.terminal.append(names.add("state", run[-1].name))
            following.take("terminal")
            at = end = at + 3
        elif token.is_mark(":") and not any(each.is_mark("→") for each in tokens[max(at - 8, 0) : at]):
            break
        elif run and (token.is_mark(SEPARATORS) or _is_link(token, following, run)):
            depth += token.is_mark("(") - token.is_mark(")")
            if depth < 0 and not (is_bracketed and following and following.is_mark("→")):
                break
            depth = 0 if is_bracketed else depth
            at, is_separated = at + 1, True
        else:
            atoms, length = _atoms(tokens, at, names)
            adjoins = bool(run and atoms) and (atoms[0].opens or run[-1].closes or atoms[0].token.is_value != run[-1].token.is_value or token.kind == "group")
            if not atoms or not (is_separated or (adjoins and not (token.kind == "word" and _is_prose(token, names)))):
                break
            if run and is_separated and not _stands_alone(tokens, at, length, names):
                break
            for atom in atoms:
                atom.on_arrow |= depth > 0 and not (run and run[0].opens and tokens[at - 2].is_mark("→") and atom is atoms[0] and not names.knows("action", atom.name) and len(run[0].whole.items if run[0].whole else ()) == 2 and run[1].token.is_value)
            run += atoms
            at = end = at + length
            is_separated = False
    return run, end


def _is_link(token: Token, following: Token | None, run: Run) -> bool:
    """A "then" or an "and" between two tuples or two names."""
    if not token.has("and") or token.text == "or" or following is None or following.is_value:
        return False
    return (following.kind == "group") == run[-1].closes or following.has("terminal")


def _is_prose(token: Token, names: Names) -> bool:
    is_known = names.knows("state", token.name) or names.knows("action", token.name)
    return not is_known and len(token.base) > 1 and token.text.islower() and not token.has("terminal", "likely-action")


def _stands_alone(tokens: list[Token], at: int, length: int, names: Names) -> bool:
    """A word after a comma is no entry of the list if it opens a clause: "…, where every triple is"."""
    token, before = tokens[at], tokens[at - 1]
    following = tokens[at + length] if at + length < len(tokens) else None
    if token.kind == "group" or before.is_mark("→") or following is None or token.has("terminal"):
        return True
    if following.is_mark("=") or (token.is_value and following.has("unit") and following.text.endswith("s")):
        return False
    return token.kind != "word" or following.kind == "mark" or not _is_prose(token, names) or (following.is_value and not token.tags)


def _atoms(tokens: list[Token], at: int, names: Names) -> tuple[Run, int]:
    """The atoms that the tokens here make, and how many tokens they are."""
    token, rest = tokens[at], tokens[at + 1 : at + 3]
    if token.use is not None or (token.subject and token.subject.means("value", "trace", "weight", "feature", "policy") and token.kind == "group"):
        return [], 0
    by_arrow = any(each.is_mark("→") for each in tokens[max(at - 1, 0) : at + 2])
    if token.kind == "group" and token.text[0] == "{" and all(len(item) == 1 and item[0].kind != "group" for item in token.items):
        return [], 0
    if token.kind == "group" and not is_name(token):
        return _tuple(token, names), 1
    if token.kind == "formula" and token.items and all(t.is_mark("/-") or t.kind in ("word", "number") for t in token.items[0]):
        pieces = [each for each in token.items[0] if each.kind != "mark"] if "/" in token.text else []
        return [Atom([each], whole=token) for each in pieces], 1  # the a/0 on an arrow
    if token.kind == "call" and len(token.items) <= 2 and not (token.subject and token.subject.symbol) and not token.means("value", "trace", "policy", "behaviour", "method", "model"):
        head = Token("word", token.text[: min(token.text.find(b) % 999 for b in "([")], token.start, token.end, base=token.base, sub=token.sub, tags=token.tags)
        return [Atom([head], whole=token), *(Atom(item, on_arrow=True) for item in token.items)], 1
    slot = slot_of([token]) if (token.kind == "word" and not token.sub.isdecimal()) or token.base in ("r", "R") else None
    signed = len(rest) == 2 and rest[0].is_mark("=:")
    if slot and slot in "sarnb" and not token.text.endswith(("rewards", "states", "actions")) and ((signed and (rest[0].is_mark("=") or token.tags)) or (rest and (rest[0].kind == "label" or (slot == "r" and token.tags and rest[0].is_value and not token.text.endswith("s"))))):
        value = rest[signed]
        return ([Atom([token, *rest[:signed], value], "" if value.kind == "label" else slot)], 2 + signed) if value.use is None else ([], 0)
    if (rest and rest[0].is_mark("=")) or names.is_article(token):
        return [], 0
    is_known = names.knows("state", token.name) or names.knows("action", token.name)
    is_ours = token.has("data", "method", "boundary", "wh", "equals") if by_arrow else token.tags and token.kind == "word"
    is_data_word = is_ours and not token.has("terminal", "likely-action") and not is_known and len(token.base) != 1
    return ([Atom([token])], 1) if (token.is_value or is_name(token)) and not is_data_word and not token.is_mark("→←") else ([], 0)


def _tuple(group: Token, names: Names) -> Run:
    run: Run = []
    for item in group.items:
        if len(item) == 1 and item[0].kind == "group" and not is_name(item[0]):
            run += _tuple(item[0], names)
        elif any(token.kind == "call" or token.has("precision") for token in item) or len(item) > 3 or (len(item) == 3 and not item[1].is_mark("=:")):
            return []
        else:
            run.append(Atom(item, (slot_of(item[:1]) or "") if len(item) == 3 else ""))
    if run and not any(atom.opens for atom in run):
        run[0].opens = run[-1].closes = True
        run[0].whole = group
    return run
