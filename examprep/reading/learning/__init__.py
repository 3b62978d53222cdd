"""Reading questions on learning from experience. `reader` runs the stages in this order:

1. `prose.mending` mends tokens, and `parts.choosing` finds each part's methods.
2. `gathering` reads each passage into `facts`: symbols and tables (`reading.facts.values`), `notation`, names
   (`prose.spotting`), then the story (`prose.narration`). `prose.guards` and `prose.hedges` doubt what only seems read.
3. `parts` finds what each part wants (`wishes`) and which experience it works on (`history`, `repeats`, `moments`).
4. `problem` settles every name (`staging`) and writes the `fields` and `asks`.
5. `counts` checks the numbers that count, and `parts.qualifiers` the words of a request that were passed over.
"""
