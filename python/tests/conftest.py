import pytest

TARGET = "(driver: Idle, at: (0, -20), life: 1, armour: 0)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A firing range for one agent, and a brawl for two, with none of this machine's own content."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BJS_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "flat.ron").write_text("(size: (100, 100), cell: 4, facet: 10)")
    (tmp_path / "range.ron").write_text(
        f'(map: "flat.ron", time_limit: 4, tanks: [(driver: Human, at: (0, 0), facing: 0), {TARGET}])'
    )
    (tmp_path / "brawl.ron").write_text(
        '(map: "mini_arena", time_limit: 8, tanks: [(driver: Human, count: 2), (driver: Random, count: 2)])'
    )
    return tmp_path
