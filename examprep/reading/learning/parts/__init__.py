"""What each part wants: its requests, its method, its moment, and how it follows from the parts before."""
