"""Experience and models written in a notation: tuples, chains, lists, tables and formulas."""
