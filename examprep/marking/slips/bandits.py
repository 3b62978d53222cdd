from examprep.marking.slips.slip import Slip

SLIPS: list[Slip] = []
