"""The command that gives a function's control-flow graph as text."""

from pygls.exceptions import JsonRpcInvalidParams

from shaderlens.base.wording import listed
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.refusals import line_number, refusal
from shaderlens_server.lsp.server import Server


def register(server: Server) -> None:
    @server.on_command("shaderlens.cfg")
    async def cfg(uri: object, line: object = 0, format_name: object = "mermaid") -> Json:
        from shaderlens.ide.flow.diagrams import FORMATS, flow_text, main_function  # Not needed to start.

        source, line = server.require(uri).source, line_number(line)
        if not isinstance(format_name, str) or format_name not in FORMATS:
            raise JsonRpcInvalidParams(f"The format must be {listed(FORMATS, 'or')}.")
        module = source.module_at(line)
        function = module.function_at(line) or main_function(module)
        if function is None:
            raise refusal("Put the cursor in a function to see its control-flow graph.")
        return {"text": await server.in_background(lambda: flow_text(module, function, format_name))}
