"""Starts copydesk's processes by forking one that has already imported everything.

Nearly all of a command's start is imports, and the tests start about a thousand. A fork is a real process and the
child of whoever asked for it, with its own environment, folder and streams, so it is signalled and waited for as any
other. Only its command line in /proc differs.
"""

import _posixsubprocess
import atexit
import ctypes
import fcntl
import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

_COPYDESK = [sys.executable, "-P", "-m", "copydesk"]
_POOL_PROCESS = [sys.executable, "-P", "-c"], "--multiprocessing-fork"
# These start processes of their own, so each gets a server that is its child.
_PARENTS = (["up"], ["run"], ["ask"], ["worker"])
# Python or a library reads these once, so they would have no effect on a fork.
_READ_AT_IMPORT = ("PYTHON", "LANG", "LC_", "TZ", "TERM", "TTY_", "COLUMNS", "NO_COLOR", "FORCE_COLOR")
# The worker, and what is imported only on first use.
_ALSO_IMPORTED = (
    "copydesk_worker.main",
    *("celery.app.amqp", "celery.app.control", "celery.worker.components", "celery.worker.consumer"),
    *("kombu.transport.redis", "genai_prices.data", "httpcore", "httpcore2", "openai.resources.chat.chat"),
    *("langchain_core.prompts.chat", "langchain_text_splitters", "bm25s", "copydesk_core.library.formats.html"),
)
_PR_SET_CHILD_SUBREAPER = 36
_fork_exec = _posixsubprocess.fork_exec


class ForkServer:
    """Once installed, it takes over from `subprocess` and `multiprocessing` whatever it can start faithfully."""

    def __init__(self, env, link=None):
        self._env, self._link, self._process = env, link, None
        self._turn = threading.Lock()

    def install(self):
        subprocess._fork_exec = _posixsubprocess.fork_exec = self._fork_exec

    def uninstall(self):
        subprocess._fork_exec = _posixsubprocess.fork_exec = _fork_exec

    def close(self):
        self.uninstall()
        if self._process:
            self._link.close()
            self._process.communicate()

    def _fork_exec(self, *call):
        command, _, _, kept, folder, env, stdin, _, _, stdout, _, stderr, _, exec_errors, _, new_session, *_ = call
        command = list(map(os.fsdecode, command))
        env = dict(os.environ) if env is None else dict(os.fsdecode(each).split("=", 1) for each in env)
        ours = command[:4] == _COPYDESK or (command[:3], command[-1]) == _POOL_PROCESS
        if not ours or _read_at_import(env) != _read_at_import(self._env):
            return _fork_exec(*call)
        files = {number: number if given == -1 else given for number, given in enumerate((stdin, stdout, stderr))}
        files |= {each: each for each in kept if each != exec_errors}
        order = {"command": command, "folder": str(Path(folder or ".").absolute()), "env": env}
        order |= {"numbers": list(files), "new_session": new_session}
        with self._turn:
            self._link = self._link or self._start()
            with _adopting_orphans():
                socket.send_fds(self._link, [json.dumps(order).encode()], list(files.values()))
                pid, orphaned = self._link.recv(32), self._link.recv(32)
        assert orphaned, "the fork server has died"
        return int(pid)

    def _start(self):
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # Python looks at its streams once. What it concludes from a pipe holds for a fork's files too.
        streams = {"stdin": theirs, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with theirs:
            self._process = subprocess.Popen([sys.executable, "-P", __file__], cwd="/", env=self._env, **streams)
        assert ours.recv(32), self._process.stdout.read().decode()
        return ours


def _read_at_import(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_IMPORT)}


@contextmanager
def _adopting_orphans():
    """Only for a moment, so that what a killed command leaves behind goes to init as it does anywhere else."""
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _import_everything():
    gc.disable()
    from copydesk_worker.plugins.registry import load_plugins

    path = sys.path.copy()
    load_plugins([])
    sys.path[:] = path
    producer = pkgutil.walk_packages(importlib.import_module("copydesk").__path__, "copydesk.")
    for name in (*(each.name for each in producer if each.name != "copydesk.__main__"), *_ALSO_IMPORTED):
        importlib.import_module(name)
    # Its tables take a tenth of a second to load.
    importlib.import_module("chardet").detect(b"settings")
    # Or each fork's first collection would write to, and so copy, every page.
    gc.freeze()
    gc.enable()


def _serve(link):
    """Until the asker has gone. Returns only in a fork, whose parent ends at once and so leaves it to the asker."""
    with link:
        while True:
            order, files, *_ = socket.recv_fds(link, 2**20, 16)
            if not order:
                os._exit(0)
            if not (parent := os.fork()):
                if not (pid := os.fork()):
                    return json.loads(order), files
                link.send(b"%d" % pid)
                os._exit(0)
            os.waitpid(parent, 0)
            for each in files:
                os.close(each)
            link.send(b"orphaned")


def _become(order, files):
    if order["new_session"]:
        os.setsid()
    if order["command"][4:5] in _PARENTS:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        if not os.fork():
            for each in (*files, ours.detach()):
                os.close(each)
            return _become(*_serve(theirs))
        theirs.close()
        ForkServer(order["env"], ours).install()
    # Out of the way first, since one may have arrived under the number that another is to get.
    spare = [fcntl.fcntl(each, fcntl.F_DUPFD, max(order["numbers"]) + 1) for each in files]
    for each in files:
        os.close(each)
    for each, number in zip(spare, order["numbers"], strict=True):
        os.dup2(each, number)
        os.close(each)
    os.chdir(order["folder"])
    os.environ.clear()
    os.environ.update(order["env"])
    return order["command"]


def _run(command):
    _, _, option, target, *sys.argv[1:] = command
    try:
        if option == "-c":
            exec(target, {})
        else:
            runpy.run_module(target, run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        if not isinstance(ending.code, int):
            raise
        # As Python ends, but without taking thousands of modules apart.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(ending.code)


if __name__ == "__main__":
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _import_everything()
    asker = socket.socket(fileno=os.dup(0))
    asker.send(b"ready")
    _run(_become(*_serve(asker)))
