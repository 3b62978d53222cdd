"""Reading questions that give the rewards or the dynamics. `reader` runs the stages in this order.

1. Plain wording: `asides`, `phrasing`, `spellings`, `dice`, `discounts`, and `equations` for those of the textbook.
2. Names: `names` finds them by `clues` and `action_clues`, and tags their `mentions`. `syntax` is their grammar.
3. What is asked: `asking` for each part, `requests` for each sentence, `wants` for each phrase; `sweeps` counts those.
4. Each passage's `facts`, gathered by `passages`. Laid-out data comes first: `tables` (with `headings`, `matrices`,
   `schedules`), `literals` and `symbols`. Then sentences: `facts/amounts` and `places` list the numbers and names,
   `compass`, `worths`, `policies` and `sequences` take theirs, and `corridors` or `stories` (by `scopes`) the rest.
5. `model` joins the facts into one row for each outcome; `methods` and `conventions` say how the part is to be worked.
6. `drafts` writes the part. `sizes`, `suppositions` and `qualifiers` check it against the counts, ifs and requests.
"""
