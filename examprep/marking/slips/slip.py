"""A wrong method, told as the way in which it differs from the right one."""

from dataclasses import dataclass

from examprep.solving.work import Replay


@dataclass(frozen=True, eq=False)
class Slip:
    id: str  # stable: progress records and review files keep it
    name: str  # completes "consistent with ...": "using the true means in UCB1"
    why: str  # why that is wrong, without giving the answer away
    quantities: tuple[str, ...]  # the answers, by their JSON quantity, that it can change
    replay: Replay
    main: bool = False  # common enough that a fresh variant must expose it

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]
