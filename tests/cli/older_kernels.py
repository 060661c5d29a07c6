"""Makes this kernel seem to lack what others lack, and looks at files from outside the sandbox."""

import ctypes
import platform
import struct
import subprocess

import pytest

LANDLOCK_CREATE_RULESET = 444
UNSHARE = 272 if platform.machine() == "x86_64" else 97
LIBC = ctypes.CDLL(None, use_errno=True)

LANDLOCK_VERSION = LIBC.syscall(LANDLOCK_CREATE_RULESET, None, 0, 1)

needs_landlock = pytest.mark.skipif(LANDLOCK_VERSION < 1, reason="this kernel has no Landlock")
needs_namespaces = pytest.mark.skipif(
    subprocess.run("unshare -m true || unshare -Urm true", shell=True, capture_output=True).returncode != 0,
    reason="this system allows no mount namespace",
)


def _refuse(system_call, error):
    load_number, jump_if_equal, answer = 0x20, 0x15, 0x06
    fail, allow = 0x00050000, 0x7FFF0000
    steps = [
        (load_number, 0, 0, 0),
        (jump_if_equal, 0, 1, system_call),
        (answer, 0, 0, fail | error),
        (answer, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    set_no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    zero = ctypes.c_ulong(0)
    assert LIBC.prctl(set_no_new_privileges, ctypes.c_ulong(1), zero, zero, zero) == 0
    assert LIBC.prctl(set_seccomp, ctypes.c_ulong(filter_mode), program, zero, zero) == 0


def hide_landlock():
    """For this process and its children."""
    _refuse(LANDLOCK_CREATE_RULESET, 38)


def hide_namespaces():
    """As Docker does by default."""
    _refuse(UNSHARE, 1)


def older_landlock(version, folder):
    """Variables under which Landlock gives that version. The kernel then applies that version's rules."""
    source = f"""
        #define _GNU_SOURCE
        #include <dlfcn.h>
        long syscall(long number, long a, long b, long c, long d, long e, long f) {{
            long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
            return number == {LANDLOCK_CREATE_RULESET} && (int)c == 1 ? {version} : real(number, a, b, c, d, e, f);
        }}
    """
    library = folder / "older_landlock.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)
    return {"LD_PRELOAD": str(library)}


def state_of(folder):
    """Everything about the files that a program could change, apart from mlassay's own results."""
    return {
        str(path.relative_to(folder)): (path.stat().st_mode, path.stat().st_mtime_ns, hash(path.read_bytes()))
        if path.is_file()
        else path.stat().st_mode
        for path in folder.rglob("*")
        if ".mlassay" not in path.parts
    }


def fill(folder, count=2001):
    """With enough files for the mirror to link the folder whole."""
    folder.mkdir(parents=True)
    for number in range(count):
        (folder / f"{number}.txt").write_text("old")
