"""A module's SPIR-V as text."""

from shaderlens.model.module import Module
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.refusals import line_number, module_numbered, refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import live_uri, stem_of


def _listing(snapshot: Snapshot, module: Module) -> str:
    from shaderlens_server.llvm.spirv import NoSpirv, assembly  # Not needed to start.

    try:
        return assembly(module, snapshot.settings).listing()
    except NoSpirv as failure:
        raise refusal(failure) from failure


def register(server: Server) -> None:
    async def listing(snapshot: Snapshot, module: Module) -> str:
        return await server.in_background(lambda: _listing(snapshot, module), waits_for_llvm=True)

    @live_documents_of(server).kind("spirv", as_text="; {}".format)
    async def write(inputs: Inputs, uri: object, number: object) -> str:
        snapshot = await inputs.shader(uri)
        return await listing(snapshot, module_numbered(snapshot.source, number))

    @server.on_command("shaderlens.spirv")
    async def spirv(uri: object, line: object = 0) -> Json:
        snapshot = server.require(uri)
        module = snapshot.source.module_at(line_number(line))
        number = snapshot.source.modules.index(module)
        live = live_uri(f"{stem_of(snapshot.uri)}.spvasm", "spirv", snapshot.uri, number)
        return {"text": await listing(snapshot, module), "uri": live}
