"""What a student has attempted, and what follows from it."""
