"""A compiled shader as a read-only document, which follows the file and knows the container's parts."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from shaderlens.base.settings import Settings
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.load import read_file, related_files
from shaderlens_server.loader.search import may_hold_shader
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import live_uri, name_of, origin_of, path_of

if TYPE_CHECKING:
    from shaderlens_server.loader.compiled import Listing

_KIND = "compiled"


def _file(uri: object) -> Path:
    path = path_of(uri) if isinstance(uri, str) else None
    if path is None or (path.exists() and not path.is_file()):
        raise refusal("Only a file on disk can be disassembled.")
    return path


def _listing(inputs: Inputs, path: Path, settings: Settings) -> "Listing":
    from shaderlens_server.loader.compiled import required_listing  # Not needed to start.

    try:
        data = read_file(str(inputs.file(path)))
        for related in related_files(str(path), data, settings):
            inputs.file(related)
        return required_listing(str(path), data, settings)
    except LoadError as error:
        raise refusal(str(error).removeprefix(str(path.parent)).lstrip("/\\")) from error


def register(server: Server) -> None:
    listings: dict[Path | None, Listing] = {}
    """The latest of each file that is shown."""

    def attach(uri: str) -> None:
        """An editor sends only the text. Neovim sends it under the file's own URI."""
        listing, snapshot = listings.get(origin_of(uri)) if listings else None, server.snapshots.get(uri)
        if listing is None or snapshot is None or not listing.origins:
            return
        is_attached = snapshot.source.modules[0].compiled is listing.origins[0]
        if not is_attached and snapshot.source.document.text.rstrip() == listing.text.rstrip():
            server.store(uri, replace(snapshot, source=snapshot.source.compiled_from(listing.origins)))
            server.refresh()

    server.on_change.append(attach)

    @live_documents_of(server).kind(_KIND, as_text="; {}".format)
    async def write(inputs: Inputs, uri: str) -> str:
        path = _file(uri)
        settings = inputs.settings(uri)
        listing = await server.in_background(lambda: _listing(inputs, path, settings))
        listings[path] = listing
        for each in list(server.snapshots):
            attach(each)
        return listing.text

    @server.on_command("shaderlens.disassemble")
    async def disassemble(uri: str) -> Json | None:
        """None for a file that holds no compiled shader, such as a program's PDB."""
        path = _file(uri)
        is_shader = await server.in_background(lambda: may_hold_shader(str(path)))
        return {"uri": live_uri(f"{name_of(uri)}.ll", _KIND, uri)} if is_shader else None
