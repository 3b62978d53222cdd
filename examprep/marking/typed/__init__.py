"""Reading what students type: values, Beta distributions, lists and choices, with the words around them."""
