"""An option's price, on the basis that the rules compare."""
