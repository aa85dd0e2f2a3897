"""How boldly the partner writes: 0 for the notes that a mapper most probably would, 1 to sample."""

VARIETY = 0.2
REROLL_VARIETY = 0.55
