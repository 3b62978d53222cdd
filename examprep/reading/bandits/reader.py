from examprep.problem.question import Part
from examprep.reading.paper import Paper, Piece
from examprep.reading.parameters import Parameters


class Reader:
    def __init__(self, paper: Paper) -> None:
        self.parameters = Parameters(paper)

    def part(self, piece: Piece) -> Part:
        return self.parameters.applied(Part(), piece)
