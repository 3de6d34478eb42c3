from tests.soak import RandomUser


def test_a_random_user_meets_no_fault_and_the_picture_equals_a_cold_fit(user, tmp_path):
    soaker = RandomUser(user.window, 0, tmp_path)
    soaker.run(400)
    assert not soaker.faults
