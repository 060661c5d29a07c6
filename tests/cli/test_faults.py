"""Whatever a case does to its process costs that case, and never the run."""

import textwrap

import pytest
from program_files import read_program

# The fault is at one input. The bug at another, and the sound target, show that the run went on.
PROGRAM = """\
import ctypes, os, signal, sys, threading, time
from mlassay import an


@an.args(n=an.ints(0, 9))
{decorator}
def step(n):
    if n == 0:
{fault}
    return 1 / (n - 7)  # bug


@an.args(n=an.ints(0, 9))
def sound(n):
    return n
"""


def write_fault(project, fault, decorator=""):
    project.write("app.py", PROGRAM.format(fault=textwrap.indent(fault, " " * 8), decorator=decorator))


def assert_run_went_on(run):
    assert run.status == 1
    assert run.report["flaky"] == []
    for name in ("step", "sound"):
        assert (run.target(name)["status"], run.target(name)["cases"]) == ("tested", 10)


DEATHS = {
    "segfault": ("ctypes.string_at(0)  # bug", "SIGSEGV"),
    "abort": ("os.abort()  # bug", "SIGABRT"),
    "os._exit": ("os._exit(3)  # bug", "status 3"),
    "sys.exit": ("sys.exit(4)  # bug", "status 4"),
    "sys.exit with a text": ("sys.exit('no')  # bug", "status 1"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt  # bug", "KeyboardInterrupt"),
    "BaseException": ("raise BaseException('bare')  # bug", "bare"),
}


@pytest.mark.parametrize("name", DEATHS)
def test_a_death_is_a_crash_at_its_line(project, name):
    fault, words = DEATHS[name]
    write_fault(project, fault)
    run = project.test()
    assert run.places == project.marked("app.py")
    assert words in run.findings[0]["message"]
    assert run.findings[0]["input"] == "step(n=0)"
    assert_run_went_on(run)


@pytest.mark.parametrize("name", ["segfault", "os._exit"])
def test_a_death_has_its_line_on_every_python(project, bare_python, name):
    write_fault(project, DEATHS[name][0])
    run = project.test(python=bare_python)
    assert run.places == project.marked("app.py")
    assert_run_went_on(run)


def test_a_signal_that_leaves_no_stack_is_placed_in_the_target(project):
    write_fault(project, "os.kill(os.getpid(), signal.SIGKILL)")
    run = project.test()
    killed = run.findings[0]
    assert (len(run.findings), killed["file"], killed["function"]) == (2, "app.py", "step")
    assert "SIGKILL" in killed["message"]
    assert_run_went_on(run)


HARMLESS = {
    "sys.exit(0)": "sys.exit(0)",
    "os._exit(0)": "os._exit(0)",
    "flood of text": "for _ in range(200):\n    print('x' * 1000000)",
    "flood of bytes": "for _ in range(200):\n    os.write(2, b'\\xff\\0' * 500000)",
    "output like a message": 'print(\'{"ending": "raised"}\', flush=True)',
    "closed output": "sys.stdout.close()\nos.close(2)",
    "replaced output": "sys.stdout = sys.stderr = None",
    "fork that returns twice": "os.fork()",
    "fork whose child fails": "if os.fork() == 0:\n    raise ValueError\nos.wait()",
    "thread left running": "threading.Thread(target=time.sleep, args=(1000,)).start()",
    "changed folder": "os.chdir('/')",
    "low recursion limit": "sys.setrecursionlimit(60)",
}


@pytest.mark.parametrize("name", HARMLESS)
def test_a_rough_case_is_no_finding_and_hides_none(project, name):
    write_fault(project, HARMLESS[name])
    run = project.test()
    assert run.places == project.marked("app.py")
    assert len(run.stdout + run.stderr) < 30_000
    assert_run_went_on(run)


def test_a_death_is_placed_in_the_deepest_project_frame(project):
    project.write("native.py", "import ctypes\n\ndef read(address):\n    return ctypes.string_at(address)  # bug\n")
    project.write("app.py", read_program("faults/death_is_placed_in_the_deepest_project_frame.py"))
    run = project.test()
    assert run.places == project.marked("native.py")
    assert [(caller["file"], caller["line"]) for caller in run.findings[0]["callers"]] == [("app.py", 7)]
    assert "about to read" in run.findings[0]["output"]


def test_endless_recursion_is_one_finding(project):
    project.write("app.py", read_program("faults/endless_recursion_is_one_finding.py"))
    run = project.test()
    assert run.places == project.marked("app.py")
    assert (run.findings[0]["exception"], run.findings[0]["input"]) == ("RecursionError", "depth(n=-1)")


HANGS = {
    "loop": "while n == 0:  # bug\n    a = n + 1\n    n = a - 1",
    "sleep": "time.sleep(1000)  # bug",
    "native code": "sum(range(10 ** 15))  # bug",
    "deadlock": "lock = threading.Lock()\nlock.acquire()\nlock.acquire()  # bug",
}


@pytest.mark.parametrize("name", HANGS)
def test_a_case_past_its_timeout_is_a_hang(project, name):
    write_fault(project, HANGS[name], "@an.timeout(0.2)")
    run = project.test()
    (_, _, stuck), crash = project.marked("app.py")
    assert [place[0] for place in run.places] == ["crash", "hang"]
    assert run.places[0] == crash
    assert stuck <= run.places[1][2] <= stuck + (2 if name == "loop" else 0)
    assert_run_went_on(run)


def test_a_hang_has_its_line_on_every_python(project, bare_python):
    write_fault(project, HANGS["sleep"], "@an.timeout(0.2)")
    run = project.test(python=bare_python)
    assert run.places == [project.marked("app.py")[1], project.marked("app.py", "hang")[0]]


def test_a_loop_that_swallows_every_exception_is_still_stopped(project):
    fault = "while True:\n    try:\n        time.sleep(1000)  # bug\n    except BaseException:\n        pass"
    write_fault(project, fault, "@an.timeout(0.2)")
    run = project.test()
    assert run.places == [project.marked("app.py")[1], project.marked("app.py", "hang")[0]]


@pytest.mark.parametrize("fault", ["while True:\n    pass", "os.kill(os.getpid(), signal.SIGSTOP)"])
def test_without_a_timeout_a_long_case_is_no_finding(project, fault):
    write_fault(project, fault)
    run = project.test("--case-time", 0.5)
    assert run.places == project.marked("app.py")
    assert "--case-time" in run.target("step")["reason"]
    assert run.target("sound")["status"] == "tested"


def test_a_target_whose_cases_never_end_is_given_up(project):
    project.write("app.py", read_program("faults/target_whose_cases_never_end_is_given_up.py"))
    run = project.test("--case-time", 0.2)
    assert (run.status, run.findings) == (2, [])
    assert "given up" in run.target("serve")["reason"]
    assert run.target("sound")["status"] == "tested"


def test_a_memory_hog_is_a_crash(project):
    # It is bounded, so that a broken cap can't exhaust the machine.
    write_fault(project, "kept = [(b'x' * 10 ** 7, time.sleep(0.01)) for _ in range(100)]  # bug")
    run = project.test("--memory", 150)
    assert run.places == project.marked("app.py")
    assert "150 MB" in run.findings[0]["message"]
    assert_run_went_on(run)


def test_the_memory_of_a_child_counts(project):
    write_fault(project, "if os.fork() == 0:\n    kept = b'x' * 400000000\n    time.sleep(1000)\nos.wait()  # bug")
    run = project.test("--memory", 150)
    assert "150 MB" in run.findings[0]["message"]
    assert run.places == project.marked("app.py")


def test_memory_that_is_only_reserved_does_not_count(project):
    write_fault(project, "import mmap\nkept = mmap.mmap(-1, 10 ** 9)\ntime.sleep(0.3)")
    assert project.test("--memory", 150).places == project.marked("app.py")


def test_a_failure_that_needs_earlier_cases_is_flaky_and_no_finding(project):
    project.write("app.py", read_program("faults/failure_that_needs_earlier_cases_is_flaky_and_no_finding.py"))
    run = project.test()
    assert (run.status, run.findings) == (0, [])
    assert [(failure["file"], failure["line"]) for failure in run.report["flaky"]] == [("app.py", 8)]
