from tests.rough_endings import close_in_mid_fit, kill_while_saving, recovered_points


def test_a_kill_during_saves_leaves_whole_files_and_the_work_comes_back(tmp_path):
    reported, on_disk, autosaves = kill_while_saving(tmp_path, 0.02)
    assert on_disk >= reported >= 5000
    assert [recovered_points(tmp_path)] == (autosaves or [80])


def test_closing_in_mid_fit_exits_with_0_and_keeps_the_unsaved_work(tmp_path):
    assert close_in_mid_fit(tmp_path, 100) == (0, True)
    assert recovered_points(tmp_path) == 100_000
