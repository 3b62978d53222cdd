"""Reading questions on bandits."""
