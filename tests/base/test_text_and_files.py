import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import cache
from grader.errors import InputError
from grader.files import read_bytes, refuse_foreign_page, write_atomic
from grader.source import read_source
from grader.text import decode, printable


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("print(1)  # 回溯法：恢复现场\n", "utf-8"),
        ("print(1)  # 回溯法：恢复现场\n", "utf-8-sig"),
        ("print(1)  # 回溯法：恢复现场\n", "utf-16"),
        ("print(1)  # 回溯法：恢复现场\n", "gbk"),
        ("id,name\n1,王\n", "utf-8"),
        ("学号,姓名\n20310001,王小明\n", "gbk"),
        ("id;name\n1;Zoë Müller\n2;André\n", "cp1252"),
        ("id,name\n1,Łukasz Żółć\n2,Nguyễn Thị\n3,Ольга\n", "utf-8"),
        ("x = 1  # ♛♛♛ ╔══╗ → ✓ 😀\n", "utf-8"),
        ("int main(){for(;;){a[i]=b[j]^~c|d&e;}}//%$#@!\n", "ascii"),
        ('print("\x1b[31mred\x1b[0m")\n\x0c\n', "ascii"),
        ("1\n", "ascii"),
        ("", "ascii"),
    ],
)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(f"x = 1  # {text}".encode()) == f"x = 1  # {text}"


def test_terminal_controls_are_written_out():
    assert printable("a\x1b]0;x\x07\r\n\tb\u202e") == "a\\x1b]0;x\\x07\n\tb\\u202e"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x7fELF\x02\x01\x01" + bytes(64) + bytes(range(256)), "binary"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" + bytes(range(255, -1, -1)), "binary"),
        (bytes(100), "binary"),
        (b"#" * (1024 * 1024 + 1), "larger than the limit of 1 MiB"),
    ],
    ids=["empty", "blank", "elf", "zip", "zeros", "huge"],
)
def test_what_cannot_be_a_program_is_refused(tmp_path, data, cause):
    (tmp_path / "a.py").write_bytes(data)
    with pytest.raises(InputError, match=f"a.py: .*{cause}"):
        read_source(tmp_path / "a.py")


def test_a_pipe_is_refused_without_being_opened(tmp_path):
    os.mkfifo(tmp_path / "a.py")
    with pytest.raises(InputError, match="pipe"):
        read_bytes(tmp_path / "a.py", 1)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder" / "inner").mkdir(parents=True)
    with pytest.raises(IsADirectoryError):
        write_atomic(tmp_path / "folder", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_only_our_own_page_may_be_replaced(tmp_path):
    page = tmp_path / "index.html"
    page.write_text('<meta name="generator" content="grader">')
    refuse_foreign_page(page)
    page.write_text("<h1>My course</h1>")
    with pytest.raises(InputError, match="not a page of the grader's"):
        refuse_foreign_page(page)


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: b"", bytes.swapcase])
def test_a_damaged_cache_entry_is_made_again(damage):
    cache.store("tests", "key", "first")
    entry = cache.root() / "tests" / "key"
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.remember("tests", "key", lambda: "second") == "second"
    assert cache.remember("tests", "key", lambda: "third") == "second"
