"""Experience written as tuples, arrow chains and flat lists: which runs are such, and where their episodes end."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from examprep.reading.facts.candidates import vector
from examprep.reading.facts.values.names import Names, is_name
from examprep.reading.learning.facts import CUT, Episode, Facts, check_order, copied, has_rewards, spread
from examprep.reading.learning.notation.layouts import Run, best_layout, slot_of, steps_of
from examprep.reading.learning.notation.runs import Found, runs_in
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, has_mark, is_plural, is_strange, is_whole, says
from examprep.reading.sentences.tokens import Token, take

MAX_COPIES = 1000
TABLES = ("V", "Q", "V0", "Q0")
PAIRED = {"ratio": "ratio", "weight": "ratio", "return": "return"}  # by tag
LEAD = 25  # tokens before a run that can say what it is
EXPERIENCE, OTHER_DATA = ("episode", "step", "visit", "passes"), ("value", "trace", "chance", "policy", "feature")


@dataclass(eq=False)
class Stretch:
    """One run, with what stands around it."""

    found: Found
    line: Sentence
    label: Token  # the "Episode 2" or "Monday" before it

    @property
    def run(self) -> Run:
        return self.found.run

    @property
    def lead(self) -> list[Token]:
        return Spot(self.line.tokens, self.found.start).before(LEAD)

    @property
    def above(self) -> list[Token]:
        return self.line.heading.tokens if self.line.heading else []

    @cached_property
    def numbers(self) -> int:
        return sum(atom.token.is_value for atom in self.run)

    @property
    def is_bare(self) -> bool:
        """Whether it holds only names, with no brackets."""
        return not self.numbers and not any(atom.whole or atom.on_arrow for atom in self.run)

    @cached_property
    def cue(self) -> Token:
        """The nearest word before it that says what kind of data follows."""
        words = self.lead or [token for token in self.above if not token.has("policy")]
        return first(t for t in reversed(words) if t.has(*EXPERIENCE, *OTHER_DATA) or t.name in TABLES)

    @cached_property
    def rewards(self) -> list[Token]:
        """Those listed after a run of names: "A → B → T, rewards 1, 2"."""
        after = self.line.tokens[self.found.end :]
        at = next((at for at, token in enumerate(after[:3]) if token.has("reward") and is_plural(token)), len(after))
        rest = [token for token in after[at + 1 :] if not (token.is_mark(",:=)") or token.has("and"))]
        values = [value for token in rest for value in vector(token) or [token]]
        return values if not self.numbers and all(value.kind == "number" and not value.use for value in values) else []

    @property
    def opens_episode(self) -> bool:
        """Whether its label is an episode's, and not a step's."""
        label = self.label
        is_step = label.kind == "number" or (label.means("step", "time", "update") and not label.has("episode"))
        return label is not EDGE and not is_step and not is_plural(label)


def read_sequences(passage: Passage, facts: Facts, names: Names, stated: list[str], uses_actions: bool) -> None:
    _read_weighted_returns(passage, facts)
    stretches = [each for line, label in _lines(passage) for each in _stretches(line, label, names)]
    stretches = _experience(stretches, facts, names)
    if not stretches:
        return
    are_landings = all(map(_lists_landings, stretches))
    are_visits = not (uses_actions or stated) and all(map(_lists_visits, stretches))
    runs = [each.run for each in stretches]
    shared = "n" if are_landings else "s" if are_visits else best_layout(runs, names, stated, uses_actions)
    layouts = [shared or best_layout([each.run], names, stated, uses_actions) for each in stretches]
    read = []
    for each, layout in zip(stretches, layouts, strict=True):
        if _is_cut_short(each):
            raise Doubt(f"It is not clear where the list in “{each.line.text[:60]}” ends.")
        if layout and _starts_midway(each):
            raise Doubt(f"It is not clear what the first steps of “{each.line.text[:60]}” are.")
        if layout:
            read.append((each, layout, _steps(each, layout, facts, names)))
        elif not each.numbers and each.cue.has("episode"):  # where the audit would find no number left over
            raise Doubt(f"It is not clear what the steps of “{each.line.text[:60]}” are.")
    check_order([each.label for each, _, _ in read])
    is_labelled = any(each.opens_episode for each, _, _ in read)
    is_one_a_line = any(len(steps) > 1 for _, _, steps in read)
    episodes: list[Episode] = []
    for each, layout, steps in read:
        copies = _copies(each)
        opens = each.opens_episode if is_labelled else is_one_a_line and "n" not in layout and not _runs_on(each)
        if not episodes or opens or copies > 1:
            episodes += copied([steps] * copies)
        else:
            _extend(episodes[-1], steps)
    if any(episode[-1].next is None and has_rewards([episode]) for episode in episodes) and _pays_on_entry(passage):
        raise Doubt("It is not clear which step earns each reward. Write it between the two states of its step.")
    facts.episodes += episodes


def _pays_on_entry(passage: Passage) -> bool:
    words = "entering", "arriving", "arriving in", "arriving at", "arrival", "reaching"
    rules = (line for line in passage.sentences if line.has("reward") and line.has("all", "per-step"))
    return any(says(line.tokens, *words) and not line.has("terminal") for line in rules)


def _is_cut_short(stretch: Stretch) -> bool:
    """Whether a list of bare names goes on with one that was not taken for a name: "hall, den, living room"."""
    comma, *after = stretch.line.tokens[stretch.found.end :][:5] or [EDGE]
    entry = Spot([comma, *after], 0).tail
    is_entry = 0 < len(entry) < 3 and all(token.kind == "word" and token.use is None for token in entry)
    is_remark = has(entry, "link", "opener", "again", "owner", "determiner") or all(t.has("plain") for t in entry)
    is_reference = len(entry) == 2 and entry[1].has("reference")  # "home 0, item 5"
    is_phrase = is_strange(comma) and not is_inflected(comma) and is_strange(stretch.run[-1].token)  # "→ living room"
    return is_phrase or (comma.is_mark(",") and (is_reference or (is_entry and not (stretch.numbers or is_remark))))


def _starts_midway(stretch: Stretch) -> bool:
    """Whether an arrow leads to it, with only labels in brackets between, so that it is just the tail of a chain."""
    before, depth = stretch.line.tokens[1 : stretch.found.start], 0
    for token in reversed(before):
        depth += token.is_mark(")") - token.is_mark("(")
        if depth <= 0 and not (token.is_mark("(") or token.kind == "group"):
            return token.is_mark("→")
    return False


def _lists_landings(stretch: Stretch) -> bool:
    """As in "the next state was: A, B, A" and "what followed: A, B, A"."""
    words = stretch.lead or stretch.above
    return stretch.is_bare and (has(words, "next-state") or says(words[-3:], "followed by", "followed"))


def _lists_visits(stretch: Stretch) -> bool:
    """Whether it has only states, even if one is called like an action: "visits home, search, search, item"."""
    names = [atom.name for atom in stretch.run]
    is_said = has(stretch.lead[-2:], "visit", "passes")
    return stretch.is_bare and (is_said or bool(set(names[::2]) & set(names[1::2])))


def _read_weighted_returns(passage: Passage, facts: Facts) -> None:
    """Pairs of numbers after a pair of names such as (ρ, G)."""
    order: list[str] = []
    for group in (t for line in passage.sentences for t in line.tokens if t.kind == "group" and len(t.items) == 2):
        roles = [role for item in group.items for tag, role in PAIRED.items() if any(t.means(tag) for t in item)]
        if sorted(roles) == ["ratio", "return"]:
            order = roles
        elif order and len(values := vector(group)) == 2:
            group.take("an episode")
            for role, value in zip(order, values, strict=True):
                facts.columns.setdefault(role, []).append(value.take(role))


def _lines(passage: Passage) -> Iterator[tuple[Sentence, Token]]:
    """Every sentence and cell. Under headers such as "Episode 1" they go column by column, each with its label."""
    yield from ((sentence, EDGE) for sentence in passage.sentences)
    for sheet in passage.sheets:
        labels = [first(t for t in cell.tokens if t.kind == "label" and t.has("episode")) for cell in sheet.rows[0]]
        if EDGE in labels:
            yield from ((cell, EDGE) for row in sheet.rows for cell in row)
        else:
            for label, (_, *cells) in zip(labels, sheet.transposed.rows, strict=True):
                yield from ((cell, EDGE if at else label) for at, cell in enumerate(cells))


def _stretches(line: Sentence, header: Token, names: Names) -> Iterator[Stretch]:
    start, label = _label(line) if header is EDGE else (0, header)
    for found in runs_in(line.tokens, start, names):
        before = Spot(line.tokens, found.start).before(4)
        inner = first(t for t in before if t.kind == "ordinal" or (t.kind == "label" and t.has("episode", "step")))
        yield Stretch(found, line, inner if label is EDGE else label)
        label = EDGE


def _label(line: Sentence) -> tuple[int, Token]:
    """Where the line's data begin, after "Episode 2:" or "h1:", and that label, or the one on the line above."""
    tokens, above = line.tokens, line.previous.tokens if line.previous else []
    colon = next((at for at, token in enumerate(tokens[:5]) if token.is_mark(":")), 0)
    if colon and not any(token.is_mark("→,") or token.kind == "group" for token in tokens[:colon]):
        label = next((token for token in tokens[:colon] if token.value is not None), tokens[colon - 1])
        label.tags |= (label.subject or EDGE).symbol | (tokens[colon - 1].tags if label.kind == "ordinal" else set())
        return colon + 1, label
    if len(tokens) > 2 and is_whole(tokens[0]) and tokens[1].is_mark(")"):
        return 2, tokens[0]
    if len(above) == 1 and is_whole(above[0]):
        return 0, above[0]
    return 0, first(token for token in above if token.kind == "label" and token.has("episode") and len(above) < 5)


def _experience(stretches: list[Stretch], facts: Facts, names: Names) -> list[Stretch]:
    """Those that tell of steps. Beside steps with rewards, a run without any can only say where the data stop."""
    stretches = [each for each in stretches if not all(names.action(atom.token) for atom in each.run)]
    sure = [each for each in stretches if _is_experience(each, len(stretches) > 1, names)]
    lines = {each.line for each in sure}
    states = {atom.name for each in sure if each.numbers for atom in each.run}
    short = [each for each in stretches if len(each.run) in (2, 4) and each.numbers and each.run[0].name in states]
    short = [each for each in short if not each.line.has("value") and (each.line in lines or len(each.line.tokens) < 9)]
    chosen = {*sure, *short}
    kept = [each for each in stretches if each in chosen]
    if not (facts.episodes or any(each.numbers or each.rewards for each in kept)):
        return kept
    bare = {each for each in kept if not (each.numbers or each.rewards or (len(each.run) == 2 and each.run[0].opens))}
    for each in bare:
        if each.run[0].name in states and (each.run[0].opens or len(each.line.tokens) < 2 * len(each.run) + 4):
            raise Doubt(f"No reward is given in “{each.line.text[:60]}”.")
    return [each for each in kept if each not in bare]


def _is_experience(stretch: Stretch, has_company: bool, names: Names) -> bool:
    run, line, numbers, cue = stretch.run, stretch.line, stretch.numbers, stretch.cue
    inside = line.tokens[stretch.found.start : stretch.found.end]
    arrows, tuples = sum(token.is_mark("→>") for token in inside), [a.whole for a in run if a.opens and a.whole]
    is_cued = cue.has(*EXPERIENCE)
    is_whole_line = len(inside) + 5 >= len(line.tokens) and not line.is_request
    slots = {None if atom.role or atom.token.sub.isdecimal() else slot_of(atom.tokens) for atom in run}
    if len(slots) > 1 and None not in slots:
        return False  # a format: "state, action, reward"
    is_numeric = all(atom.token.is_value or vector(atom.token) or atom.token.base == "R" for atom in run)
    if is_numeric and has(stretch.lead, "reward", "return") and not has(stretch.lead, "state"):
        return False  # lists of rewards
    if numbers == len(run) and cue.has(*OTHER_DATA):
        return False
    if any(len(group.items) > 2 for group in tuples):
        return numbers < len(run) or is_cued or has_company or len(tuples) > 1 or (len(run) > 3 and cue is EDGE)
    if cue is not EDGE and not is_cued and not (arrows and len(run) > 2):
        return False
    if arrows:
        is_one_move = arrows == 1 and not numbers and not tuples  # which the story reads, with the words around it
        return is_name(run[0].token) and (not is_one_move or bool(stretch.rewards))
    if tuples:
        return (len(tuples) > 1 or has_company) and (is_cued or (numbers > 0 and (is_whole_line or len(tuples) > 2)))
    roles = ("", "r") if len(run) > 4 or (len(run) == 4 and is_whole_line) else ("",)
    opens_with_number = run[0].token.value is not None and not names.knows("state", run[0].name)
    if any(atom.role not in roles for atom in run) or opens_with_number or numbers == len(run):
        return False
    if numbers:
        is_listed = is_whole_line and has_company and (is_cued or stretch.label is not EDGE)
        return len(run) > 4 or is_listed or (len(run) > 2 and (is_cued or is_whole_line))
    return _is_path(stretch, names)


def _is_path(stretch: Stretch, names: Names) -> bool:
    """Whether bare names are the states visited, and not a list of all that there are."""
    run, lead = stretch.run, stretch.lead
    nouns = [token for token in lead[-4:] if is_plural(token)]
    if len(run) < 3 or has(nouns, "action") or all(atom.token.has("likely-action") for atom in run):
        return False
    is_declared = has(nouns, "state", "not-terminal") and not has(lead, "visit", "episode") and not has(lead, "passes")
    ends = run[-1].token.has("terminal") or any(atom is run[-1] for atom, _ in stretch.found.terminal)
    is_told = ends or (stretch.cue.has(*EXPERIENCE) and not stretch.line.is_request)
    is_told |= has(lead[-1:], "does") and all(names.knows("state", atom.name) for atom in run[:-1])  # "goes A, B, C"
    return len({atom.name for atom in run}) < len(run) or (is_told and not is_declared)


def _steps(stretch: Stretch, layout: str, facts: Facts, names: Names) -> Episode:
    steps = steps_of(stretch.run, layout, names)
    for atom, word in stretch.found.terminal:
        facts.terminal.append(names.add("state", atom.name))
        word.take("terminal")
    if "n" in layout and steps[1:] and steps[-2].next and list(steps[-1].told()) == ["state"]:
        facts.terminal += [steps[-2].next] if stretch.run[-1].token.has("terminal") else []  # "(A, 1, B), done"
    if stretch.rewards:
        [steps] = spread([steps], "reward", take(stretch.rewards, "reward"))
    trails_off = has_mark(stretch.line.tokens[stretch.found.end :][:2], "…")
    if trails_off and steps[-1].next is None and steps[-1].reward is not None:
        steps[-1].next = CUT
    take([] if stretch.label is EDGE or stretch.label.has("times") else [stretch.label], "a label")
    return steps


def _copies(stretch: Stretch) -> int:
    """As in "B, 1 (six times)" and "A, 0 ×3"."""
    after = stretch.line.tokens[stretch.found.end :][:5]
    one, two, *_ = [t for t in after if not says(t, "(", ")", ",", "[", "seen", "observed", "occurs")] + [EDGE] * 2
    if one.base == "x" and one.sub.isdecimal():
        number, count = one, int(one.sub)
    elif says(one, "×", "x", "*") and is_whole(two):
        number, count = two, int(two.value)
    elif is_whole(one) and (one.has("times") or says(two, "times", "episodes")):
        number, count = one, int(one.value)
    else:
        return 1
    if not 0 < count <= MAX_COPIES:
        raise Doubt(f"An episode can be repeated up to {MAX_COPIES:,} times, not {count:,}.")
    number.take("how often it occurs")
    return count


def _runs_on(stretch: Stretch) -> bool:
    above = stretch.line.previous
    return stretch.line.tokens[0].is_mark("→") or (above is not None and above.tokens[-1].is_mark(",→"))


def _extend(episode: Episode, steps: Episode) -> None:
    last, step = episode[-1], steps[0]
    is_stop = len(steps) == 1 and step.reward is None and step.next is None and last.reward is not None
    if is_stop and last.next in (None, step.state):
        last.next_action = step.action
    else:
        episode += steps
    last.next = last.next or step.state
