"""Drilling a student: what comes next, their answers, and mock exams. The terminal and the page share it."""
