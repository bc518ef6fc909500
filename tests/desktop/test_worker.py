import subprocess
import sys

# In a process of its own, since the parser must not have been loaded yet.
PARSE_ON_THREADS_THAT_END = """
from rundown_desktop.services.worker import Worker

def parse():
    import toml_rs
    print(len(toml_rs.loads("".join(f"key{n} = '{'x' * n}'\\n" for n in range(200)))))

for _ in range(20):
    worker = Worker("reader")
    worker.run(parse)
    worker.close()
"""


def test_hands_can_be_parsed_after_the_thread_that_first_did_so_has_ended():
    ran = subprocess.run([sys.executable, "-c", PARSE_ON_THREADS_THAT_END], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()) == (0, ["200"] * 20)
