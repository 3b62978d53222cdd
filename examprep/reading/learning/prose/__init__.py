"""Experience and estimates told in words."""
