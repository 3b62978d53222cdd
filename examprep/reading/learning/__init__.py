"""Reading questions on learning from experience. `reader` runs the stages in this order:

1. `prose.hints` and `prose.labels` mend tokens, and `parts.choosing` finds each part's methods.
2. `gathering` reads each passage into `facts`: symbols, names (`prose.spotting`), `notation`, then `prose.narration`.
3. `parts` finds what each part wants (`wishes`) and which experience it works on (`history`, `repeats`, `moments`).
4. `problem` settles every name (`staging`) and writes the fields and asks. `counts` checks the numbers that count.
"""
