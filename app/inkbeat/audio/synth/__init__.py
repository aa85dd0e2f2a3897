"""The synthesiser behind the built-in songs and the short sounds. It needs only numpy."""
