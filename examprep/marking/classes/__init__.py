"""Marking a class: the platforms' exports in, and marks, feedback, a report and a review file out."""
