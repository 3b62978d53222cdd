"""A method runs to its end at once, but a part should not give away what the next one asks."""

from dataclasses import replace

from examprep.solving.solution import Choice, PartSolution, Step


def leave_to_later_parts(parts: list[PartSolution]) -> None:
    """Move the steps that follow a part's last answer to the first later part that uses them."""
    for number, part in enumerate(parts):
        answered = {answer.step for answer in part.answers}
        worked = [line for line in part.working if isinstance(line, Step | Choice)]
        last = max((place for place, line in enumerate(worked) if line.id in answered), default=len(worked))
        spare = {line.id for line in worked[last + 1 :] if not line.recalled}
        moved: set[str] = set()
        for later in parts[number + 1 :] if spare else ():
            for place, line in enumerate(later.working):
                if isinstance(line, Step | Choice) and line.id in spare and line.id not in moved:
                    later.working[place] = replace(line, recalled=False)
                    moved.add(line.id)
        part.working = [line for line in part.working if not (isinstance(line, Step | Choice) and line.id in moved)]
