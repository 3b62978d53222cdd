"""States and actions by name, and the numbers that a question gives for them: V, Q, traces and policies."""
