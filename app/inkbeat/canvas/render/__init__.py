"""How ink looks. The screen and every export paint with the same blots."""
