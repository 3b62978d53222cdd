"""Which of a run of names and numbers are states, actions and rewards. Every layout is tried; the best fit wins."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, cycle, pairwise

from examprep.reading.facts.values.names import Names, Sort, is_name, looks_like, name_of
from examprep.reading.learning.facts import END, Episode, Step, chained
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import has, says, spots
from examprep.reading.sentences.tokens import Token, take

# s state, a action, r reward, n next state, b next action, t time, d whether it is done. The commonest come first.
# A layout that opens with a capital has that once, and then repeats the rest.
LAYOUTS = ("s", "sr", "sar", "sarn", "sanr", "srn", "snr", "sarnb", "sa", "san", "Snr", "Sanr", "sarnd", "sanrd", "sn")
SLOT_TAGS = {"n": "next-state", "b": "next-action", "r": "reward", "a": "action", "s": "state", "t": "time"}
SLOT_TAGS |= {"d": "terminal"}
FIELDS = {"s": "state", "a": "action", "n": "next", "b": "next_action"}
SORT_OF: dict[str, Sort] = {"s": "state", "n": "state", "a": "action", "b": "action"}
USES = {"s": "state", "a": "action", "r": "reward", "n": "next state", "b": "next action", "t": "time", "d": "an end"}
TRUE, FALSE = ("true", "yes"), ("false", "no")


@dataclass
class Atom:
    tokens: list[Token]
    role: str = ""  # where a label such as "r =" gives it
    opens: bool = False  # the first of a tuple
    closes: bool = False
    ends: bool = False  # the last of a list of tuples that stands among others
    on_arrow: bool = False  # written on an arrow or in brackets, where no state stands
    whole: Token | None = None  # the tuple or formula that it is a piece of

    @property
    def token(self) -> Token:
        return self.tokens[-1]

    @cached_property
    def name(self) -> str:
        return name_of(self.tokens)


Run = list[Atom]


def slot_of(tokens: list[Token]) -> str | None:
    """The letter for a header or a label such as s', "next state" or R_{t+1}."""
    for slot, tag in SLOT_TAGS.items():
        for token in tokens:
            if token.has(tag) or (tag in token.symbol and len(tokens) == 1) or (slot == "r" and token.has("cost")):
                is_next = token.sup == "'" or "+1" in token.sub or "next" in token.sub or says(tokens[0], "next")
                return {"s": "n", "a": "b"}.get(slot, slot) if is_next else slot
    return "n" if len(tokens) == 1 and says(tokens, "next", "to") else None


def is_former(label: Token) -> bool:
    """As in "previous state" and `last_state`, beside which a plain "state" is the next one."""
    return bool(re.fullmatch(r"(?i)(prev|previous|last|old)[ _](s|state)|s_?(prev|old)", label.text))


def stated_layouts(lines: list[Sentence]) -> list[str]:
    """The orders that the question gives, as in "(s, a, s', r)" or "state, action, reward". The longest come first."""
    found = []
    for line in lines:
        words = [[token] for token in line.tokens if not token.is_mark(",→/()")]
        found += [word for word in _letters(words).split(".") if len(word) > 2 and word[0] in "ts"]
        found += [_letters(token.items) for token in line.tokens if token.kind == "group"]
        joints = (spot for spot in spots(line.tokens) if spot.token.text == "and")
        pairs = (joint.previous.has("next-state") and joint.following.has("reward") for joint in joints)
        found += ["nr"] * any(pairs)
    found = [word.replace("s", "S", 1).replace("s", "n").replace("S", "s") for word in found if "." not in word]
    found = [word for word in found if len(set(word)) == len(word) > 1 and word.lstrip("t")[0] in "sn"]
    return sorted(dict.fromkeys(found), key=len, reverse=True)


def _letters(items: list[list[Token]]) -> str:
    return "".join("." if item[0].sub.isdecimal() else slot_of(item) or "." for item in items)


def best_layout(runs: list[Run], names: Names, stated: list[str], uses_actions: bool) -> str | None:
    """The layout that all the runs share. One that the question states beats any other."""
    for layouts in (stated, LAYOUTS):
        scores = {layout: score for layout in layouts if (score := _score(runs, layout, names)) is not None}
        scores = {layout: score + ("a" in layout) * (1 if uses_actions else -1) for layout, score in scores.items()}
        best = [layout for layout, score in scores.items() if score == max(scores.values())]
        rewards = {tuple(a.token for run in runs for slot, a in _slots(run, layout) if slot == "r") for layout in best}
        if len(rewards) > 1 and layouts is not stated:
            raise Doubt(f"It is not clear which numbers are the rewards in the steps from “{runs[0][0].name}”.")
        if best:
            return best[0]
    return None


def _slots(run: Run, layout: str) -> list[tuple[str, Atom]]:
    slots = chain("s", cycle(layout[1:])) if layout[0] == "S" else cycle(layout)
    return list(zip(slots, run, strict=False))


def _score(runs: list[Run], layout: str, names: Names) -> int | None:
    """None if it cannot be. Known names, and steps that begin where the one before ended, speak for a layout."""
    filled = [_slots(run, layout) for run in runs]
    every = [pair for pairs in filled for pair in pairs]
    fits = [_fit(slot, atom, names) for slot, atom in every]
    named = [(slot, atom.name) for slot, atom in every if atom.token.kind == "word"]
    states, actions = ({name for slot, name in named if slot in sort} for sort in ("sn", "ab"))
    if None in fits or states & actions or not all(_is_aligned(pairs, layout) for pairs in filled):
        return None
    places = [(slot, atom.name) for slot, atom in every if slot in "sn"]
    links = [one[1] == two[1] for one, two in pairwise(places) if one[0] + two[0] == "ns"]
    return sum(fit or 0 for fit in fits) + (4 * sum(links) or -len(links) * (len(links) > 1))


def _fit(slot: str, atom: Atom, names: Names) -> int | None:
    """How well one atom suits a slot, or None if it cannot stand there."""
    token, sort, is_flag = atom.token, SORT_OF.get(slot), says(atom.token, *TRUE, *FALSE)
    if atom.role and SORT_OF.get(atom.role, atom.role) != (sort or slot):
        return None
    if sort is None:
        return 0 if (is_flag if slot == "d" else token.kind == "number") else None
    if not is_name(token) or is_flag or (sort == "state" and atom.on_arrow):
        return None
    if names.knows(sort, atom.name):
        return 3
    if token.kind == "number":
        return -3
    if names.knows("action" if sort == "state" else "state", atom.name):
        return None
    form = "state" if token.has("terminal") else looks_like(token)
    return 0 if form is None else 1 if form == sort else -2


def _is_aligned(filled: list[tuple[str, Atom]], layout: str) -> bool:
    """Whether the brackets of tuples fall where the layout's steps begin and end, and no step is cut short."""
    if layout == "sn" and len(filled) > 2 and not filled[0][1].opens:
        return False
    opening, closing, is_record = layout.lstrip("S")[0], layout[-1], "n" in layout and layout[0] != "S"
    for at, (slot, atom) in enumerate(filled):
        is_tail = at >= len(filled) - 2 and slot in "sa"
        if atom.opens and (slot not in "stn" or (is_record and slot != opening)):
            return False
        if atom.closes and slot != closing and not is_tail and ("n" in layout or slot != "a"):
            return False
        if at and slot == opening and filled[at - 1][1].opens and not filled[at - 1][1].closes:
            return False
    slot, atom = filled[-1]
    return "n" not in layout or slot == closing or has(atom.tokens, "terminal") or (layout, slot) == ("sarnb", "n")


def steps_of(run: Run, layout: str, names: Names) -> Episode:
    """Takes the run. Each step knows its next state if the run shows it."""
    steps: Episode = []
    opened = 0  # how many steps there were when the last tuple opened
    is_carried, opening = layout[0] == "S", layout.lstrip("St")[0]
    for at, (slot, atom) in enumerate(_slots(run, layout)):
        if (is_carried and at == 0) or (slot == opening and not (is_carried and at == 1)):
            steps.append(Step(steps[-1].next if steps and is_carried else None))
        words = [token for token in atom.tokens if slot != "r" or not token.has("cost")]  # which the audit must weigh
        take([*words, *filter(None, [atom.whole])], USES[slot])
        opened = len(steps) if atom.opens else opened
        if slot == "r":
            steps[-1].reward = atom.token.value
            if "n" not in layout and (atom.ends or (atom.closes and len(steps) > opened > 0)):
                steps[-1].next = END
        elif slot == "d" and says(atom.token, *TRUE):
            steps[-1].next = END
        elif slot in FIELDS:
            setattr(steps[-1], FIELDS[slot], names.add(SORT_OF[slot], atom.name))
    return steps if "n" in layout else chained(steps)
