"""Reading questions on planning."""
