"""The sandbox, on Linux: Landlock for files, seccomp for system calls, and resource limits."""

import errno
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from autograder.sandbox.policy import MAX_FILE_BYTES, MAX_OPEN_FILES, readable_folders

# What computing in Python needs. There is no socket, fork, exec, kill, ptrace or chmod here.
SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 recvfrom sendto close lseek dup dup2 dup3 pipe2 fsync
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat ftruncate
    poll ppoll select pselect6
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getuid geteuid getgid getegid getrandom uname sysinfo exit exit_group
"""
CLONE_THREAD = 0x10000


def _all_but(path: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """Paths that together cover `path` less the hidden ones. Landlock can only allow, not deny."""
    if path in hidden or not path.exists():
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _all_but(child, hidden)


def restrict_files(scratch: Path, hidden: Sequence[Path]) -> None:
    """From now on, read only Python and its libraries, and write only files in `scratch`."""
    from py_landlock import AccessFs, Landlock

    roots = readable_folders()
    # Every installed copy of the course holds answers.
    copies = [
        copy
        for root in roots
        for name in ("wvlib", "autograder")
        for copy in [*root.glob(name), *root.glob(f"python*/*-packages/{name}")]
    ]
    secrets = [path.resolve() for path in [*hidden, *copies]]
    rules = Landlock(strict=False)  # older kernels lack rights that seccomp covers anyway
    for root in roots:
        rules.add_path_rule(*_all_but(root, secrets), access=AccessFs.READ_FILE)
        if root.is_dir():
            rules.add_path_rule(root, access=AccessFs.READ_DIR)
    files = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    rules.add_path_rule(os.devnull, access=files)
    folders = AccessFs.READ_DIR | AccessFs.MAKE_DIR | AccessFs.REMOVE_DIR
    rules.add_path_rule(scratch, access=files | folders | AccessFs.MAKE_REG | AccessFs.REMOVE_FILE)
    rules.apply()


def system_call_filter() -> Any:
    """A filter, not yet loaded, under which every other system call fails."""
    import fcntl

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *conditions: Any) -> None:
        rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in SYSTEM_CALLS.split():
        allow(name)
    # Opening read-only with O_TRUNC empties a file, and Landlock before Linux 6.2 lets it.
    for name, flags in ("open", 1), ("openat", 2):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for command in fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC:
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit, not to set one
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that threads start through clone
    return rules


def restrict_process(system_calls: Any, memory: int) -> None:
    """Limit memory and files, then load the filter, after which nothing lifts them."""
    import resource

    limits = {
        resource.RLIMIT_AS: memory,
        resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
        resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        _, ceiling = resource.getrlimit(kind)
        if ceiling != resource.RLIM_INFINITY:  # the instructor's own ulimit can only be lowered
            most = min(most, ceiling)
        resource.setrlimit(kind, (most, most))
    system_calls.load()
