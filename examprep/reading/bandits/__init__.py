"""Reading questions on bandits. `reader` runs these stages, and `evidence` the first five of them.

1. Wording: `wording`, `repeats`, `glossary` and `outcomes` rewrite tokens, so that later stages meet fewer forms.
2. Structures: `formulas`, `tables` (with `sheets`), `logs`, `distributions` and `rounds` give `facts`.
3. Names: `spotting` finds them by form, `story` by parallel clauses, and `roster` completes the list in `names`.
4. Roles: `roles` gives one to each number's entry in `readings`, by `cues`, `counts`, `odds` and `series`.
5. Owners: `owners` gives it an arm, and `prose` and `plans` make the facts. `chatter` takes harmless words.
6. Requests: `wishes` gathers the `requests`, which name `quantities`. `theory` needs no data.
7. The part: `entering` and `later` fill its `ledger`. With its `context`, `asks` (by `meanings` and `targets`) says
   what is wanted, and `settings` (with `timing`) what is given.
8. Doubts: `checks` refuses what the solver would fill in, `conflicts` facts that do not fit together, `misreadings`
   a number that may mean something else, `qualifiers` a request that unread words narrow, and `leftovers` a sentence
   that was not read. `places` and `forms` are small helpers to all stages.
"""
