"""Reasons to doubt a reading: `audit` before it is solved, `plausibility` after, `coherence` across its parts."""
