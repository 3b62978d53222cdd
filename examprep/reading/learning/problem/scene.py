"""One part's experience and numbers together, and the names that stand in for others."""

import re
from dataclasses import dataclass, field

from examprep.reading.facts.values.entries import EVERY, HERE, NEXT_TAKEN, TAKEN, THERE, Entry, is_position
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.facts import Episode, Step, steps_in
from examprep.reading.learning.parts.choosing import Method
from examprep.reading.learning.parts.heads import Key
from examprep.reading.sentences.paper import Doubt

LANDING = -1  # steps ahead: wherever the steps end
PRESENT, ONWARD = ("now", "current", "curr", "cur", "here", "this"), ("next", "successor", "there")
_VARIABLE = re.compile(
    r"(?i)(?P<next>next.?|new.?)?(?P<letter>s|a|state|action)_?(?P<script>t|t\+\d+|t\+n|'|next|new|prime|old|cur\w*|prev)?"
)


def ahead(name: str | None, letter: str) -> int | None:
    """How many steps ahead a variable such as s, s', S_{t+2} or `next_state` points. None for a real name."""
    if name in (HERE, TAKEN, THERE, NEXT_TAKEN):
        return 0 if name in (HERE, TAKEN) else LANDING
    if letter == "s" and name in (*PRESENT, *ONWARD):
        return 0 if name in PRESENT else LANDING
    found = _VARIABLE.fullmatch(name or "")
    if not found or found["letter"][0].casefold() != letter:
        return None
    script = found["script"] or ""
    if script[:2] == "t+" and script[2:].isdecimal():
        return int(script[2:])
    return LANDING if found["next"] or script in ("'", "next", "new", "prime", "t+n") else 0


@dataclass
class Scene:
    episodes: list[Episode]
    entries: list[Entry]
    terminal: list[str]
    names: Names
    method: Method
    on_actions: bool
    is_complete: bool  # whether a last step that leads nowhere ends its episode
    wants_values: bool  # and not only returns or ratios
    first_time: int
    asked_before: list[Key] = field(default_factory=list)  # by earlier parts
    # What each variable came to
    states: dict[str, str] = field(default_factory=dict)
    actions: dict[tuple[str | None, str | None], str] = field(default_factory=dict)

    @property
    def steps(self) -> list[Step]:
        return steps_in(self.episodes)

    def key(self, key: Key) -> Key:
        state = self.states.get(key[0] or "", key[0])
        return state, self.actions.get((state, key[1]), key[1])

    def valued(self) -> list[str]:
        """The states that have values or features."""
        owners = [each.state for each in self.entries if each.kind.startswith(("value", "feature"))]
        return [state for state in dict.fromkeys(owners) if state != EVERY and not is_position(state)]

    def row(self, state: str | None, kind: str = "value") -> list[str]:
        return [e.action for e in self.entries if (e.kind, e.state) == (kind, state) and e.action and e.action != EVERY]

    def greedy_actions(self, state: str | None) -> list[str]:
        row = {e.action: e.value for e in self.entries if (e.kind, e.state) == ("value", state) and e.action}
        if not row or not all(value.is_number for value in row.values()):
            raise Doubt("It is not clear which action is the greedy one.")
        return [action for action, value in row.items() if value == max(row.values())]

    def is_nameless(self, episode: Episode) -> bool:
        """Whether its states, after the first, were made up."""
        return not any(self.names.knows("state", step.state or "") for step in episode[1:])
