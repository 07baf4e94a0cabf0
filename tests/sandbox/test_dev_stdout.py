from grader.sandbox import BOX, Command, Stop
from tests.support.jails import ROOMY, printed


def run_piped(jail, source):
    jail.add_files({"main.py": source.encode()})
    return jail.run(Command((f"{BOX}/main.py",), python=True, pipe_stdout=True), ROOMY)


def test_opening_stdout_again_keeps_what_was_written(jail):
    source = """
print('a', flush=True)
for text in 'b' * 200_000, 'c':
    with open('/dev/stdout', 'w') as out:
        print(text, file=out)
print('d')
"""
    assert printed(run_piped(jail, source)).split() == ["a", "b" * 200_000, "c", "d"]


def test_the_output_limit_holds_on_a_pipe(jail):
    run = run_piped(jail, "for _ in range(30): print('x' * 10**6)")
    assert run.stop is Stop.OUTPUT
    assert len(run.stdout) == ROOMY.output_mib << 20
