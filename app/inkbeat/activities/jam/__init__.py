"""A jam: the visitor drums the opening, and the partner writes the rest in their style."""
