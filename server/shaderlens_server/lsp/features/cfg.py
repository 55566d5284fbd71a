"""A function's control-flow graph as text."""

from pygls.exceptions import JsonRpcInvalidParams

from shaderlens.base.wording import listed
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.refusals import line_number, module_numbered, refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import live_uri, stem_of


def register(server: Server) -> None:
    async def diagram(module: Module, function: Function, format_name: object) -> str:
        from shaderlens.ide.flow.diagrams import FORMATS, flow_text  # Not needed to start.

        if not isinstance(format_name, str) or format_name not in FORMATS:
            raise JsonRpcInvalidParams(f"The format must be {listed(FORMATS, 'or')}.")
        return await server.in_background(lambda: flow_text(module, function, format_name))

    @live_documents_of(server).kind("cfg")
    async def write(inputs: Inputs, uri: object, number: object, name: object, format_name: object) -> str:
        module = module_numbered((await inputs.shader(uri)).source, number)
        function = next((function for function in module.functions if function.name == name), None)
        if function is None:
            raise refusal(f"The module no longer defines {name}.")
        return await diagram(module, function, format_name)

    @server.on_command("shaderlens.cfg")
    async def cfg(uri: object, line: object = 0, format_name: object = "mermaid") -> Json:
        from shaderlens.ide.flow.diagrams import main_function

        snapshot, line = server.require(uri), line_number(line)
        module = snapshot.source.module_at(line)
        function = module.function_at(line) or main_function(module)
        if function is None:
            raise refusal("Put the cursor in a function to see its control-flow graph.")
        title, number = f"{stem_of(snapshot.uri)}.{format_name}", snapshot.source.modules.index(module)
        live = live_uri(title, "cfg", snapshot.uri, number, function.name, format_name)
        return {"text": await diagram(module, function, format_name), "uri": live}
