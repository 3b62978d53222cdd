"""What more than one family reads: parameters, tables of values, chances and sequences of rewards."""
