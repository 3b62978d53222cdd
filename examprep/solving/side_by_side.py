"""The table that sets several methods' results next to each other."""

from collections.abc import Mapping, Sequence

from examprep.solving.solution import Answer, Table


def side_by_side(by_method: Mapping[str, Sequence[Answer]]) -> list[Table]:
    """One table, if two methods were asked for the same value; else none."""
    columns = {method: {a.name: a.value for a in answers if a.asked} for method, answers in by_method.items()}
    if any(len(columns[method]) < sum(a.asked for a in answers) for method, answers in by_method.items()):
        return []  # one method was run on two sets of data, so its name would not say which column is which
    names = dict.fromkeys(name for column in columns.values() for name in column)
    if len(names) == sum(map(len, columns.values())):
        return []
    return [Table(("", *columns), tuple((name, *(column.get(name) for column in columns.values())) for name in names))]
