from inkbeat.partner.recipe import Recipe
from inkbeat_export.adaptation.search import SearchRow, best

PLAIN = SearchRow(1024, Recipe(1e-4, 5, 4), 20, 0.03, 2, 0.03, 2, 0.02, 0.6, 0.6, 0.1, 0.1)


def test_the_best_row_gains_most_without_doing_harm():
    better = PLAIN._replace(whole_gain=0.03)
    faults = ({"harmed": 3}, {"accuracy": 0.5}, {"variety": 0.05})
    harmful = [PLAIN._replace(whole_gain=0.1, **fault) for fault in faults]
    assert best([PLAIN, better, *harmful]) is better


def test_a_recipe_that_learns_nothing_does_not_win_by_doing_no_harm():
    idle = PLAIN._replace(gain=0, harmed=0, write_harmed=0, whole_gain=0)
    plainer = PLAIN._replace(variety=0.05)
    assert best([idle, plainer]) is plainer
