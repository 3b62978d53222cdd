"""Reading questions that give the rewards or the dynamics. `reader` runs the stages in this order.

1. Plain wording: `phrasing`, `dice`, `spellings`, `equations` for those of the textbook, `discounts` and `sweeps`.
2. Names: `names` finds them by `clues` and `action_clues`, and tags their `mentions`. `syntax` is their grammar.
3. What is asked, past any `asides`: `asking` for each part, `requests` for each sentence, `wants` for each phrase.
4. Each passage's `facts`, gathered by `passages`. First what is laid out: `tables` (with `headings`, `matrices`,
   `schedules`, `literals`), `symbols`, and a part's change to one of the `sequences`. Then sentences: `facts/amounts`
   and `places` list the numbers and names; `compass`, `worths` and `policies` take theirs; and the rest is one of the
   `corridors`, one of the `facts/streams` of rewards, or `stories` of moves, sorted into `scopes`.
5. `model` joins the facts into one row for each outcome; `methods` and `conventions` say how the part is to be worked.
6. `drafts` writes the part. `sizes`, `suppositions` and `qualifiers` check it against the counts, ifs and requests.
"""
