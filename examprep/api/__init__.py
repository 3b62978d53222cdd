"""What the command line, the web page and Python users call."""
