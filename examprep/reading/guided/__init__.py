"""Guided reading: what to ask a student when the text alone does not settle a part, and what to do with the reply."""
