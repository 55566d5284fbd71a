import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Makes a file, and its folders, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
