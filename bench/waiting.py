"""What it costs the HTTP API to keep many clients waiting on their jobs."""

import argparse

from testbed.api import Api
from testbed.crowd import wait_in_a_crowd
from testbed.rig import rig

MOST_CONNECTIONS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=500)
    clients = parser.parse_args().clients
    with rig() as system:
        crowd = wait_in_a_crowd(Api(system.fleet), clients, hold=20)
    print(f"{clients} clients waited on {crowd.most_connections} Postgres connections (target: {MOST_CONNECTIONS}).")
    print(f"Meanwhile the API took {crowd.cpu_share:.0%} of a core and {crowd.megabytes:.0f} MB.")
    print(f"{crowd.answered_rightly} had their answer within {crowd.seconds_to_answer:.1f} s of their jobs' end.")
    raise SystemExit(crowd.most_connections > MOST_CONNECTIONS or crowd.answered_rightly != clients)


if __name__ == "__main__":
    main()
