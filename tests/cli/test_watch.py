import json
import os
import subprocess
import sys

from tests.support import DOUBLE, eventually, run_grader, write_tree


def test_each_save_is_judged_once_and_a_bad_one_ends_nothing(tmp_path):
    write_tree(tmp_path, {"double.yaml": DOUBLE, "a.py": "print(4)\n"})
    source, out, err = (tmp_path / name for name in ("a.py", "out", "err"))
    call = ["run", "a.py", "-p", "double.yaml", "--watch", "--json", "--feedback", "none"]

    def save(path, text):
        """As editors do, by renaming."""
        (tmp_path / "draft").write_text(text)
        os.replace(tmp_path / "draft", path)

    def wait_for_round(number):
        eventually(lambda: err.read_text().count("Waiting for a save") >= number)

    with out.open("w") as stdout, err.open("w") as stderr:
        command = [sys.executable, "-m", "grader", *call]
        process = subprocess.Popen(command, cwd=tmp_path, stdout=stdout, stderr=stderr)
    try:
        wait_for_round(1)
        source.unlink()
        wait_for_round(2)
        save(source, "print(2 * int(input()))\n")
        wait_for_round(3)
        save(tmp_path / "double.yaml", DOUBLE.replace("42", "43"))
        wait_for_round(4)
    finally:
        process.terminate()
        process.wait()
    results = json.loads("[" + out.read_text().replace("\n}\n{", "},{") + "]")
    assert [result["verdict"] for result in results] == ["WA", "AC", "WA"]
    assert "grader: a.py:" in err.read_text()


def test_a_page_inside_the_watched_folder_would_never_rest(tmp_path):
    write_tree(tmp_path, {"a.py": "print(4)\n"})
    done = run_grader("run", tmp_path, "--watch", "--html", tmp_path / "page.html")
    assert done.returncode == 2
    assert "outside the watched folder" in done.stderr
