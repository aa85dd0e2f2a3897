from inkbeat.chart.notes import Kind, hit_kind


def test_a_hit_is_its_colour_and_size():
    hits = [kind for kind in Kind if kind.is_hit]
    assert len(hits) == 4
    assert [hit_kind(kat=kind.is_kat, big=kind.is_big) for kind in hits] == hits
