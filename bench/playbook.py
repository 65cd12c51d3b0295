"""Runs the Ansible playbook over SSH, against three new Debian machines that systemd-nspawn boots.

It sets up a hub and a node, adds a node, and upgrades all three while jobs run. The machines share this one's
network, and listen only on loopback. It needs root, and Debian's debootstrap and systemd-container.
"""

import argparse
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from itertools import count, pairwise
from pathlib import Path

from copydesk import Client
from copydesk_core.base.errors import Unavailable
from testbed.fleet import KEY, NOWHERE, free_port
from testbed.model_server import ModelServer
from testbed.servers import REPOSITORY
from testbed.waiting import until

UNITS = {"hub1": "copydesk-hub", "node1": "copydesk-worker", "node2": "copydesk-worker"}
# The machines trust what this one does, in case its downloads pass through a proxy.
TRUSTED = "/etc/trusted.pem"
SETTINGS = """\
api_port = {api_port}
flower_port = {flower_port}
models.default = {{ base_url = "{model}", name = "test-model", api_key_env = "MODEL_KEY" }}
search.wikipedia.base_url = "{nowhere}"
images.pollinations.base_url = "{nowhere}"
"""


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options)


class Machine(ExitStack):
    def __init__(self, folder, name):
        super().__init__()
        self.name, self.root, self.port = name, folder / name, free_port()
        self.ssh_options = [f"-oIdentityFile={folder}/key", "-oNoHostAuthenticationForLocalhost=yes", "-oBatchMode=yes"]
        if not self.root.exists():
            run("cp", "--archive", folder / "debian", self.root)
        (self.root / "etc/hostname").write_text(name)
        (self.root / "etc/ssh/sshd_config.d/test.conf").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nAuthorizedKeysFile /etc/ssh/key.pub\n"
        )
        shutil.copy(folder / "key.pub", self.root / "etc/ssh")
        shutil.copy(ssl.get_default_verify_paths().cafile, f"{self.root}{TRUSTED}")
        self._log = self.enter_context((folder / f"{name}.log").open("w"))

    def boot(self):
        command = ["systemd-nspawn", "--boot", "--register=no", "--link-journal=no", "--directory", self.root]
        groups = []
        if not Path("/run/systemd/system").exists():
            # With no systemd here to give each machine a control group, they would all claim the same one.
            command.append("--keep-unit")
            top = Path("/sys/fs/cgroup")
            trees = [tree for tree in (top, top / "systemd", top / "unified") if (tree / "cgroup.procs").exists()]
            groups = [tree / f"copydesk-bench-{self.name}" for tree in trees]
        for group in groups:
            group.mkdir(exist_ok=True)
            self.callback(run, "find", group, "-depth", "-type", "d", "-delete")
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            preexec_fn=lambda: [(group / "cgroup.procs").write_text("0") for group in groups],
        )
        self.callback(process.wait)
        self.callback(process.terminate)
        until(lambda: process.poll() is not None or self._answers())
        assert process.poll() is None, Path(self._log.name).read_text()

    def sh(self, command, **options):
        return run("ssh", *self.ssh_options, f"-p{self.port}", "root@127.0.0.1", command, **options).stdout.strip()

    def moment(self, name):
        return int(self.sh(f"systemctl show --value --property={name}TimestampMonotonic {UNITS[self.name]}"))

    def _answers(self):
        time.sleep(1)
        try:
            return self.sh("echo yes", stderr=subprocess.DEVNULL)
        except subprocess.CalledProcessError:
            return False


def build_wheel(folder, version):
    source = folder / "source"
    shutil.rmtree(source, ignore_errors=True)
    for name in ("core", "producer", "worker"):
        shutil.copytree(REPOSITORY / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(REPOSITORY / "README.md", source)
    project = (REPOSITORY / "pyproject.toml").read_text()
    (source / "pyproject.toml").write_text(re.sub(r"(?m)^version = .*", f'version = "{version}"', project))
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source, stderr=subprocess.DEVNULL)
    return folder / f"copydesk-{version}-py3-none-any.whl"


def write_inventory(folder, machines, model, api_port):
    settings = SETTINGS.format(api_port=api_port, flower_port=free_port(), model=model.url, nowhere=NOWHERE)
    (folder / "copydesk.toml").write_text(settings)
    (folder / ".env").write_text(f"MODEL_KEY={KEY}\n")
    hosts = [(each.name, {"ansible_host": "127.0.0.1", "ansible_port": each.port}) for each in machines]
    variables = {
        "ansible_user": "root",
        "ansible_python_interpreter": "/usr/bin/python3",
        "ansible_ssh_common_args": " ".join(machines[0].ssh_options),
        "copydesk_settings": ["{{ inventory_dir }}/copydesk.toml", "{{ inventory_dir }}/.env"],
        "copydesk_environment": {"PIP_CERT": TRUSTED, "SSL_CERT_FILE": TRUSTED},
        "copydesk_api_port": api_port,
        "copydesk_hub_address": "127.0.0.2",
    }
    inventory = {"all": {"vars": variables}, "hub": {"hosts": dict(hosts[:1])}, "nodes": {"hosts": dict(hosts[1:])}}
    (folder / "inventory.json").write_text(json.dumps(inventory))


def play(folder, title, package, *options, fails=False):
    """Gives the number of tasks that changed something."""
    command = [Path(sys.executable).with_name("ansible-playbook"), REPOSITORY / "deploy/ansible/site.yaml", *options]
    command += ["-v", "-i", folder / "inventory.json", "-e", json.dumps({"copydesk_package": str(package)})]
    env = os.environ | {"ANSIBLE_HOME": str(folder / "ansible"), "ANSIBLE_PIPELINING": "1"}
    start, log = time.monotonic(), folder / "ansible.log"
    with log.open("w") as output:
        status = subprocess.call(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    text = log.read_text()
    assert bool(status) == fails, text[-6000:]
    assert KEY not in text
    assert "copydesk-invitation" not in text
    changed = sum(map(int, re.findall(r"changed=(\d+)", text)))
    print(f"{title}: {changed} changes in {time.monotonic() - start:.0f} s", flush=True)
    return changed


def keep_submitting(desk, stop, jobs):
    for number in count():
        if stop.wait(2):
            return
        try:
            jobs.append(desk.submit(workflow="ask", question=f"Question {number}?", skills=[]))
        except Unavailable:
            continue


def check(folder, machines, model, api_port):
    hub, *nodes = machines
    old, new = build_wheel(folder, "0.0.1"), build_wheel(folder, "0.0.2")

    def versions():
        workers = json.loads(hub.sh("copydesk workers --json"))
        return {each["host"]: each["version"] for each in workers if each["state"] == "up"}

    play(folder, "A hub and a node", old, "--limit=hub1,node1")
    play(folder, "Another node", old, "--limit=node2")
    assert versions() == dict.fromkeys(UNITS, "0.0.1")
    assert set(hub.sh("ps -u copydesk -o unit=").split()) == {"copydesk-hub.service"}
    assert play(folder, "The same again", old) == 0

    started = [each.moment("ActiveEnter") for each in machines]
    play(folder, "A package that does not exist", "file:///missing/copydesk-9-py3-none-any.whl", fails=True)
    assert [each.moment("ActiveEnter") for each in machines] == started

    model.answer = lambda call: time.sleep(8) or "Yes."
    stop, jobs = threading.Event(), []
    key = hub.sh(f"copydesk keys create bench{api_port}", stderr=subprocess.DEVNULL)
    with Client(url=f"http://127.0.0.1:{api_port}", api_key=key) as desk:
        load = threading.Thread(target=keep_submitting, args=(desk, stop, jobs))
        load.start()
        try:
            play(folder, "An upgrade under load", new)
        finally:
            stop.set()
            load.join()
        states = Counter(str(desk.wait(job.id, timeout=180).state) for job in jobs)
    calls = Counter(re.search(r"Question \d+", call.prompt)[0] for call in model.calls)
    print(f"Jobs: {dict(states)}. Calls repeated: {calls.total() - len(calls)}.")
    assert list(states) == ["done"]
    assert versions() == dict.fromkeys(UNITS, "0.0.2")
    assert all(first.moment("ActiveEnter") < then.moment("ActiveExit") for first, then in pairwise(machines))
    hub.sh("test -s /var/lib/copydesk/before-upgrade.backup")

    nodes[0].sh("systemctl kill --signal=KILL copydesk-worker")
    hub.close()
    with Machine(folder, hub.name) as hub:
        hub.boot()
        until(lambda: hub.sh("pgrep -fc '[c]opydesk serve' || true") != "0")
        # Past a lease, so that a worker from before no longer counts as up.
        time.sleep(20)
        until(lambda: versions() == dict.fromkeys(UNITS, "0.0.2"))
    print("All three work again after a node was killed and the hub rebooted.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the machines here, or reuse them")
    keep = parser.parse_args().keep
    with ExitStack() as stack:
        folder = (keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="copydesk-")))).absolute()
        folder.mkdir(exist_ok=True)
        if not (folder / "key").exists():
            packages = "--include=dbus,libpam-systemd,openssh-server,procps,python3,systemd-sysv"
            run("debootstrap", "--variant=minbase", packages, "bookworm", folder / "debian")
            run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", folder / "key")
        model, api_port = stack.enter_context(ModelServer()), free_port()
        machines = [stack.enter_context(Machine(folder, name)) for name in UNITS]
        for machine in machines:
            machine.boot()
        write_inventory(folder, machines, model, api_port)
        check(folder, machines, model, api_port)


if __name__ == "__main__":
    main()
