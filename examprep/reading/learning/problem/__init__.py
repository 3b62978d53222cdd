"""From a part's facts to the fields and asks of its problem."""
