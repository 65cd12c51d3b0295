def test_a_state_past_its_limit_fails_the_job_which_goes_on_once_that_is_raised(fleet, model):
    worker = fleet.worker(max_state_mb=1)
    sizes = {"two": [0.1, 2], "three": [0.1, 0.1, 2], "one": [0.7, 0.6]}
    jobs = {field: fleet.submit(workflow="hoard", megabytes=megabytes) for field, megabytes in sizes.items()}
    for field, job in jobs.items():
        error = fleet.wait(job).error
        assert error.code == "unstorable_state"
        assert f"max_state_mb allows 1. Its largest field is {field}." in error.message
    worker.kill()
    fleet.worker()
    assert len(fleet.wait(fleet.desk.retry(jobs["two"].id)).result["two"][0]) == 2 * 2**20
    assert model.steps(jobs["two"]) == {"one": 1, "two": 2, "three": 1}
