from dashboard.inspection import inspection_text
from dashboard.locales import Translator


def test_a_files_text_does_not_drive_the_terminal(read):
    table = read("x\x1b[2Jy,zone / 1.5,a\u202eb / 2.5,c / 4,c")
    lines = inspection_text(table, Translator()).splitlines()
    assert all(line.replace("\u00a0", " ").isprintable() for line in lines)
    assert any(line.startswith("x\\x1b[2Jy") for line in lines)
