"""What a person would sketch beside the working."""

from collections.abc import Mapping

from examprep.solving.planning.methods import Result
from examprep.solving.planning.world import World
from examprep.solving.solution import Diagram, GridPicture
from examprep.solving.work import Work

MOST_STATES_DRAWN = 8
MOST_ARROWS_DRAWN = 24


def draw_model(work: Work, world: World) -> None:
    if world.cells or not world.moves or len(world.states) > MOST_STATES_DRAWN:
        return
    arrows = tuple(
        (state, action or None, each.next or "end", each.chance if group[1:] else None, each.stated_reward)
        for state, actions in world.moves.items()
        for action, group in actions.items()
        for each in group
    )
    ends = any(each.next is None for each in world.all_landings())
    if len(arrows) <= MOST_ARROWS_DRAWN:
        work.show(Diagram(arrows, (*world.terminal, *["end"] * ends)))


def draw_values(work: Work, world: World, result: Result, moves: Mapping[str, tuple[str, ...]]) -> None:
    """The grid, with the values and best moves that have been worked out."""
    if world.cells and len(result.values.values) + len(moves) > 1:
        values = {state: result.v(state) for state in world.terminal} | result.values.values
        work.show(GridPicture(world.cells, values, {**result.values.choices, **moves}, tuple(world.terminal)))
