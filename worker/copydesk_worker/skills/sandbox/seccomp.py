"""The system calls that the code may not make: those that get past a namespace or past the count of its memory."""

import errno
import mmap
import socket
import struct

# Each pair is the value on x86_64 and on aarch64.
MACHINES = ("x86_64", "aarch64")
AUDIT_ARCH = (0xC000003E, 0xC00000B7)
MMAP = (9, 222)
SOCKET = (41, 198)
REFUSED = {
    # These hold memory that belongs to no process and no folder.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    "bpf": (321, 280),
    # The worker's keyring is inherited through every namespace.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Its requests do not pass through this filter.
    "io_uring_setup": (425, 425),
}
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, ARCH, FIRST_ARGUMENT, FOURTH_ARGUMENT = 0, 4, 16, 40
X32_CALLS = 0x40000000


def _step(operation: int, value: int, *, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)


def program(machine: str) -> bytes:
    """The filter as classic BPF."""
    column = MACHINES.index(machine)
    allow, refuse = _step(RETURN, 0x7FFF0000), _step(RETURN, 0x00050000 | errno.EPERM)
    # The 32-bit interfaces have the same calls under other numbers.
    steps = [_step(LOAD, ARCH), _step(IF_EQUAL, AUDIT_ARCH[column], skip_if_true=1), refuse]
    steps += [_step(LOAD, NUMBER), _step(IF_AT_LEAST, X32_CALLS, skip_if_false=1), refuse]
    for numbers in REFUSED.values():
        steps += [_step(IF_EQUAL, numbers[column], skip_if_false=1), refuse]
    # Some families, such as vsock, ignore the network namespace.
    steps += [_step(IF_EQUAL, SOCKET[column], skip_if_false=4), _step(LOAD, FIRST_ARGUMENT)]
    steps += [_step(IF_EQUAL, socket.AF_UNIX, skip_if_false=1), allow, refuse]
    # Shared anonymous pages stay allocated after they have left every process's count.
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    steps += [_step(IF_EQUAL, MMAP[column], skip_if_false=4), _step(LOAD, FOURTH_ARGUMENT), _step(AND, shared)]
    steps += [_step(IF_EQUAL, shared, skip_if_false=1), refuse, allow]
    return b"".join(steps)
