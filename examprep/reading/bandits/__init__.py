"""Reading questions on bandits. `reader` runs these stages, and `evidence` the first five of them.

1. Wording: `wording`, `repeats`, `glossary` and `outcomes` rewrite tokens, so that later stages meet fewer forms.
2. Structures: `formulas`, `hoeffding`, `tables` (with `sheets`), `logs`, `distributions` and `rounds` give facts.
3. Names: `spotting` finds them by form, `story` by parallel clauses, and `roster` completes the list in `names`.
4. Roles: `roles` gives each number one, by `cues`, `counts`, `odds`, `parallels`, `shares` and `series`.
5. Owners: `owners` gives it an arm, and `prose` and `plans` make the `facts`. `chatter` takes harmless words.
6. Requests: `wishes` gathers the `requests`, whose `clauses` name `quantities`. `theory` needs no data.
7. The part: `entering` and `later` fill its `ledger`; `asks` (with `targets` and `moments`), `settings`,
   `timing` and `conventions` use its `context`.
8. Doubts: `checks` refuses what the solver would fill in, `misreadings` and `surroundings` what may mean
   something else, `qualifiers` a request that unread words narrow, and `leftovers` what else was not read.
"""
