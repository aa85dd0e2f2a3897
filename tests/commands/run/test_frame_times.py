from inkbeat.commands.run.frame_times import FrameTimes


def test_percentiles_cover_the_whole_run_and_recent_ones_forget():
    times = FrameTimes()
    for work_ms in [30.0] * 20 + [5.0] * 980:
        times.add(work_ms)
    assert (times.percentile_ms(50), times.percentile_ms(99)) == (5.0, 30.0)
    assert times.recent_percentile_ms(99) == 5.0
