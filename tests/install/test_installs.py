"""Each kind of package, installed by each installer, must work away from the checkout."""

import json
import shutil
import sys
import venv

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig

from tests.install.programs import DOUBLES, ROOT, SCRIPTS, SHADER, SPIRV_SHADER, run
from tests.lsp.editor import CAPABILITIES


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository with a copy of the working tree, so that uncommitted changes are tested too."""
    checkout = tmp_path_factory.mktemp("checkout")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Snapshot"]):
        run(*git, *arguments, cwd=checkout)
    return checkout


@pytest.fixture(scope="module")
def packages(checkout, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", dist, cwd=checkout)
    return {
        "wheel": next(dist.glob("*.whl")),
        "sdist": next(dist.glob("*.tar.gz")),
        "git": f"git+{checkout.as_uri()}",
    }


def with_pip(package, folder):
    venv.create(folder)
    # Compiling every dependency's byte code would take most of the time.
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", package)
    return folder / SCRIPTS


def with_uv(package, folder):
    command = [sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable, package]
    run(*command, UV_TOOL_DIR=str(folder / "tools"), UV_TOOL_BIN_DIR=str(folder / "bin"))
    return folder / "bin"


async def lens_titles(program, path):
    client = await ClientServerConfig(server_command=[program, "serve"]).start()
    await client.initialize_session(types.InitializeParams(capabilities=CAPABILITIES))
    document = types.TextDocumentItem(path.as_uri(), "llvm", 1, path.read_text())
    client.text_document_did_open(types.DidOpenTextDocumentParams(document))
    lenses = await client.text_document_code_lens_async(
        types.CodeLensParams(types.TextDocumentIdentifier(document.uri))
    )
    await client.shutdown_session()
    await client.stop()
    return [lens.command.title for lens in lenses if lens.command]


@pytest.mark.parametrize("install", [with_pip, with_uv])
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
async def test_installed_program_analyzes_and_serves(packages, kind, install, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = shutil.which("shaderlens", path=install(packages[kind], tmp_path / "installed"))
    shader, spirv_shader = tmp_path / "twice.ll", tmp_path / "spirv.ll"
    shader.write_text(SHADER)
    spirv_shader.write_text(SPIRV_SHADER)

    directx, spirv = map(
        json.loads, run(program, "analyze", "--json", "--spirv", shader, spirv_shader).splitlines()
    )
    assert directx["functions"][0]["flags"] == DOUBLES
    assert "Float64" in spirv["spirv"]["capabilities"]
    assert any(DOUBLES in title for title in await lens_titles(program, shader))
    shutil.rmtree(tmp_path / "installed")  # llvmlite makes each one 200 MB.


def test_the_pre_commit_hook_stops_a_faulty_shader_only(checkout, tmp_path):
    project = tmp_path / "project"
    run("git", "init", project)
    (project / "good.ll").write_text(SHADER)
    (project / "bad.ll").write_text(SHADER.replace("ret double %sum", "ret double %total"))
    revision = run("git", "rev-parse", "HEAD", cwd=checkout).strip()
    repository = {"repo": str(checkout), "rev": revision, "hooks": [{"id": "shaderlens"}]}
    (project / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [repository]}))
    pre_commit = [
        sys.executable,
        "-m",
        "uv",
        "tool",
        "run",
        "--python",
        sys.executable,
        "pre-commit",
        "run",
        "--files",
    ]
    home = str(tmp_path / "hooks")
    assert "Passed" in run(*pre_commit, "good.ll", cwd=project, PRE_COMMIT_HOME=home)
    assert "bad.ll:4:" in run(*pre_commit, "bad.ll", cwd=project, status=1, PRE_COMMIT_HOME=home)
    shutil.rmtree(home)
