"""Private characters by which a repaired text keeps the structure that its markup stated.

Layout reads them and removes them. Any that the user's own text holds are removed first.
"""

# At the start of a line:
HEADING = "\ue000"  # once for each level
CODE = "\ue001"
FIGURE = "\ue002"  # the rest of the line is its caption
ROW = "\ue003"  # a table's row, with CELL between its cells
FRESH = "\ue004"  # the line break before this line was meant
PAGE = "\ue005"  # a line of its own, between two pages
RULE = "\ue006"  # a line of its own
TABLE = "\ue007"  # a line of its own, which stands for a table that layout has read
BULLET = "•"

CELL = "\ue008"
NEXT_ROW = "\ue009"  # LaTeX's \\, until its environment says what it means

# Code and maths hide these characters from the repairs of markup that follow.
_MARKUP = "\\$*_#`<>&%~{}[]"
HIDE = {ord(char): 0xE010 + index for index, char in enumerate(_MARKUP)}
SHOW = {hidden: shown for shown, hidden in HIDE.items()}

HOLE = "▁"  # where a value is missing
