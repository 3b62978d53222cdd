"""Reading questions on learning."""
