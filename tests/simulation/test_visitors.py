import pytest

from inkbeat.simulation.visitors import learning_curve


@pytest.mark.parametrize(("name", "share"), [("random", 0.28), ("paper", 0.40)])
def test_the_simulated_visitor_gives_the_known_figures_for_the_controls(name, share):
    assert learning_curve(name, range(100), 35)[24:].mean() == pytest.approx(share, abs=0.04)
