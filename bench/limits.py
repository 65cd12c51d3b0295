"""Three workers make 900 calls to a server that allows 600 in any sliding minute."""

import time

from testbed.gateway import SlidingWindow
from testbed.rig import rig
from testbed.waiting import until

RPM, JOBS = 600, 300
EVEN_PACE = JOBS * 3 / RPM * 60


def measure(**settings: int) -> None:
    with rig() as system:
        fleet, model = system.fleet, system.model
        fleet.workers(3, **settings)
        model.answer = gateway = SlidingWindow(RPM)
        began = time.time()
        batch = fleet.submit_batch(JOBS)
        delays = []
        # The urgent jobs' calls come on top of the 900.
        for _ in range(3 if settings else 0):
            time.sleep(15)
            submitted = time.time()
            urgent = fleet.submit(workflow="chain", word=f"urgent-{submitted}", priority="high")
            delays.append(until(lambda job=urgent: model.having(job.input["word"]))[0].at - submitted)
        counts = fleet.desk.wait(batch.id).counts
        noticed = time.time() - began
        seconds = max(job.finished_at for job in fleet.desk.results(batch.id)).timestamp() - began
    print(f"{settings or 'no limit set'}: {counts['done']} done, {counts['failed']} failed")
    print(f"  {seconds:.1f} s, {seconds / EVEN_PACE:.3f} times the even pace; {len(gateway.refused)} calls refused")
    print(f"  `wait`, which looks once a second, returned after {noticed:.1f} s, {noticed / EVEN_PACE:.3f} times")
    if delays:
        print(f"  a high-priority job's first call came after {', '.join(f'{each:.2f}' for each in delays)} s")


if __name__ == "__main__":
    measure(models__default__rpm=RPM)
    measure()
