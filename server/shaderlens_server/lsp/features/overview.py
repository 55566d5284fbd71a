"""The commands behind the status bar, the shader overview and the list of flag causes."""

from dataclasses import asdict

from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.refusals import line_number
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    # Editors ask for the first two unprompted, so a document that has just closed gets null and no error.
    @server.on_command("shaderlens.status")
    async def status(uri: object, line: object) -> Json | None:
        from shaderlens.ide.overview.summary import status

        snapshot, at = server.readable(uri), line_number(line)
        if snapshot is None:
            return None
        return await server.in_background(lambda: asdict(status(snapshot.source.module_at(at))))

    @server.on_command("shaderlens.overview")
    async def overview(uri: object, line: object) -> Json | None:
        from shaderlens.ide.overview.summary import overview

        snapshot, at = server.readable(uri), line_number(line)
        if snapshot is None:
            return None
        module = snapshot.source.module_at(at)
        return await server.in_background(lambda: asdict(overview(module, at, snapshot.settings)))

    @server.on_command("shaderlens.causes")
    async def causes(uri: object, line: object) -> list[Json]:
        from shaderlens.ide.overview.summary import causes_at

        snapshot, at = server.require(uri), line_number(line)
        found = await server.in_background(lambda: causes_at(snapshot.source.module_at(at), at))
        return [snapshot.place(*cause) for cause in found]
