"""Scripts that fit the reader's learned data."""
