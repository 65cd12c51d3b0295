"""Machines on one machine: a network namespace for a hub, and one for each node."""

import ctypes
import fcntl
import os
import queue
import secrets
import select
import struct
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from testbed.fleet import Fleet
from testbed.model_server import ModelServer
from testbed.servers import make_home
from testbed.waiting import until

HUB = "10.77.0.1"
_CLONE_NEWNET = 0x40000000
_TUNSETIFF, _TUN_WITHOUT_HEADER = 0x400454CA, 0x1001


class Network(ExitStack):
    """The model's gateway is beside the hub. Nothing here has a route to anywhere else."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._prefix, self._nodes = folder, f"copydesk-{secrets.token_hex(3)}-", 0
        self._closing = threading.Event()
        self._namespace("hub")
        self._ip("hub", f"address add {HUB}/32 dev lo")
        self.model = self.enter_context(self.inside("hub", lambda: ModelServer(HUB)))
        self.hub = self._machine("hub", self.model)

    def inside(self, name, function):
        """A socket stays in the namespace of the thread that made it."""

        def run():
            with open(f"/run/netns/{self._prefix}{name}") as namespace:  # noqa: PTH123
                assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0
            return function()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()

    def node(self, name, round_trip=0, **settings):
        """Joined by the documented commands, and at work."""
        self._nodes += 1
        self._namespace(name)
        if round_trip:
            ends = self.inside("hub", lambda: self._tunnel(name)), self.inside(name, lambda: self._tunnel("hub"))
            for source, target in (ends, ends[::-1]):
                self._delay(source, target, round_trip / 2)
        else:
            self._ip("hub", f"link add {name} type veth peer name hub netns {self._prefix}{name}")
        self._ip(name, f"address add 10.77.{self._nodes}.2 peer {HUB} dev hub")
        self._ip("hub", f"address add {HUB} peer 10.77.{self._nodes}.2 dev {name}")
        self._ip(name, "link set hub up")
        self.link(name, "up")

        node = self._machine(name)
        (node.folder / "invitation").write_text(self.hub.run("node", "invite", HUB).out)
        joined = node.run("node", "join", "invitation")
        assert joined.returncode == 0, joined.log
        worker = node.start("worker", "--name", name, **settings)
        until(lambda: "ready" in worker.log or worker.poll() is not None)
        assert worker.poll() is None, worker.log
        return worker

    def link(self, name, state):
        self._ip("hub", f"link set {name} {state}")

    def _machine(self, name, model=None):
        folder = self._folder / name
        home = make_home(folder / "home") if model else folder / "home"
        folder.mkdir(exist_ok=True)
        machine = self.enter_context(Fleet(folder, home, model=model))
        machine.prefix = ["ip", "netns", "exec", self._prefix + name]
        machine.env |= {"no_proxy": "*"}
        return machine

    def _namespace(self, name):
        subprocess.run(["ip", "netns", "add", self._prefix + name], check=True)
        self.callback(subprocess.run, ["ip", "netns", "delete", self._prefix + name], check=True)
        self._ip(name, "link set lo up")

    def _ip(self, name, command):
        subprocess.run(["ip", "-n", self._prefix + name, *command.split()], check=True)

    def _tunnel(self, name):
        descriptor = os.open("/dev/net/tun", os.O_RDWR)
        self.callback(os.close, descriptor)
        fcntl.ioctl(descriptor, _TUNSETIFF, struct.pack("16sH", name.encode(), _TUN_WITHOUT_HEADER))
        return descriptor

    def _delay(self, source, target, seconds):
        """Each packet, since not every kernel has netem."""
        packets = queue.SimpleQueue()

        def receive():
            while not self._closing.is_set():
                if select.select([source], [], [], 0.2)[0]:
                    packets.put((os.read(source, 65536), time.monotonic() + seconds))
            packets.put(None)

        def send():
            for packet, due in iter(packets.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                # The other end may not be up yet.
                with suppress(OSError):
                    os.write(target, packet)

        for each in (send, receive):
            thread = threading.Thread(target=each, daemon=True)
            thread.start()
            self.callback(thread.join)
        self.callback(self._closing.set)


def start_hub(network, **settings):
    """`copydesk up`, which stops its servers when the network closes."""
    up = network.hub.start("up", **settings)
    network.callback(up.wait, 120)
    network.callback(up.terminate)
    until(lambda: "ready" in up.log or up.poll() is not None)
    assert up.poll() is None, up.log
    return up
