"""Which of a run of names and numbers are states, actions and rewards. Every layout is tried; the best fit wins."""

from dataclasses import dataclass
from itertools import cycle, pairwise

from examprep.reading.learning.facts import END, Step
from examprep.reading.paper import Doubt
from examprep.reading.tokens import Token
from examprep.reading.values.names import Names, is_name, looks_like, name_of

# s state, a action, r reward, n next state, b next action, t time, d whether it is done. The commonest come first.
# A layout that opens with a capital has that once, and then repeats the rest.
LAYOUTS = ("s", "sr", "sar", "sarn", "sanr", "srn", "snr", "sarnb", "sa", "san", "Snr", "Sanr", "sarnd", "sanrd", "sn")
FIELDS = {"s": "state", "a": "action", "n": "next", "b": "next_action"}


@dataclass
class Atom:
    tokens: list[Token]
    role: str = ""  # where a label such as "r =" gives it
    opens: bool = False  # the first of a tuple
    closes: bool = False
    on_arrow: bool = False  # written on an arrow or in brackets, where no state stands
    whole: Token | None = None  # the tuple or formula that it is a piece of

    @property
    def token(self) -> Token:
        return self.tokens[-1]

    @property
    def name(self) -> str:
        return name_of(self.tokens)


Run = list[Atom]


def slots(run: Run, layout: str) -> list[tuple[str, Atom]]:
    once = layout[0].lower() if layout[0].isupper() else ""
    return [*zip(once, run, strict=False), *zip(cycle(layout[len(once) :]), run[len(once) :])]


def _fit(slot: str, atom: Atom, names: Names) -> int | None:
    """How well one atom suits a slot, or None if it cannot stand there."""
    token, sort = atom.token, {"s": "state", "n": "state", "a": "action", "b": "action"}.get(slot)
    is_flag = token.text.casefold() in ("true", "false", "yes", "no")
    if atom.role and atom.role.replace("n", "s").replace("b", "a") != slot.replace("n", "s").replace("b", "a"):
        return None
    if slot in "rtd":
        return 0 if (is_flag if slot == "d" else token.is_value and token.value is not None) else None
    if not is_name(token) or is_flag or (sort == "state" and atom.on_arrow):
        return None
    is_state, is_action = names.knows("state", atom.name), names.knows("action", atom.name)
    mine, other = (is_state, is_action) if sort == "state" else (is_action, is_state)
    if other and not mine and token.kind != "number":
        return None
    form = looks_like(token) or ("state" if token.has("terminal") else None)
    return 3 if mine else -3 if token.kind == "number" else 0 if form is None else 1 if form == sort else -2


def _score(run: Run, layout: str, names: Names) -> int | None:
    filled = slots(run, layout)
    fits = [_fit(slot, atom, names) for slot, atom in filled]
    first, last = layout.lstrip("S")[0], layout[-1]
    for at, (slot, atom) in enumerate(filled):
        is_tail = at >= len(filled) - 2 and slot in "sa"
        if (atom.opens and slot != first and layout[0] != "S" and "n" in layout) or (atom.opens and slot not in "stn"):
            return None
        if atom.closes and slot != last and not is_tail and ("n" in layout or slot != "a"):
            return None
        if at and slot == first and not atom.opens and filled[at - 1][1].opens and not filled[at - 1][1].closes:
            return None
    is_cut = "n" in layout and filled[-1][0] != last and not filled[-1][1].token.has("terminal")
    if None in fits or (is_cut and not (layout == "sarnb" and filled[-1][0] == "n")):
        return None
    return sum(fit or 0 for fit in fits)


def _coherence(runs: list[Run], layout: str) -> int | None:
    """Steps that begin where the one before ended speak for a layout; a name in two roles rules it out."""
    filled = [pair for run in runs for pair in slots(run, layout)]
    states, actions = ({a.name for s, a in filled if s in kind and a.token.kind == "word"} for kind in ("sn", "ab"))
    places = [(slot, atom.name) for slot, atom in filled if slot in "sn"]
    links = [one[1] == two[1] for one, two in pairwise(places) if one[0] + two[0] == "ns"]
    return None if states & actions else 4 * sum(links) - (len(links) if not any(links) and len(links) > 1 else 0)


def best_layout(runs: list[Run], names: Names, stated: list[str], uses_actions: bool) -> str | None:
    """The layout that all the runs share. One that the question states beats any other."""
    for layouts in (stated, LAYOUTS):
        scores: dict[str, int] = {}
        for layout in layouts:
            parts = [*(_score(run, layout, names) for run in runs), _coherence(runs, layout)]
            if None not in parts:
                scores[layout] = sum(part or 0 for part in parts) + ("a" in layout) * (1 if uses_actions else -1)
        best = [layout for layout, score in scores.items() if score == max(scores.values())]
        rewards = {tuple(atom.token for run in runs for slot, atom in slots(run, layout) if slot == "r") for layout in best}
        if len(rewards) > 1 and layouts is not stated:
            raise Doubt(f"It is not clear which numbers are the rewards in the steps from “{runs[0][0].name}”.")
        if best:
            return best[0]
    return None


def steps_of(run: Run, layout: str, names: Names) -> list[Step]:
    """Takes the run. Each step knows its next state if the run shows it."""
    steps: list[Step] = []
    first = layout.lstrip("S").lstrip("t")[0]
    for at, (slot, atom) in enumerate(slots(run, layout)):
        if (layout[0] == "S" and at == 0) or (slot == first and not (layout[0] == "S" and at == 1)):
            steps.append(Step(steps[-1].next if steps and layout[0] == "S" else None))
        for token in atom.tokens:
            token.take({"r": "reward", "t": "time", "d": "whether it ends"}.get(slot) or FIELDS[slot].replace("_", " "))
        if atom.whole:
            atom.whole.take("a step")
        if slot == "r":
            steps[-1].reward = atom.token.value
        elif slot == "d" and atom.token.text.casefold() in ("true", "yes", "1"):
            steps[-1].next = END
        elif slot in FIELDS:
            setattr(steps[-1], FIELDS[slot], names.add("state" if slot in "sn" else "action", atom.name))
    return steps if "n" in layout else chained(steps)


def chained(steps: list[Step]) -> list[Step]:
    """Each step leads to the state of the one after it, and a last one without a reward is only where they stop."""
    for step, after in pairwise(steps):
        step.next = step.next or after.state
    last = steps[-1]
    is_stop = last.reward is None and last.next is None and len(steps) > 1
    if is_stop and (any(step.reward is not None for step in steps) or (steps[0].action and not last.action)):
        steps[-2].next_action = last.action
        return steps[:-1]
    return steps
