"""Shows the IR of an HLSL file as a live document, compiled again whenever one of its files is saved."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from shaderlens.base.settings import Settings
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.lsp.diagnostics import Marks
from shaderlens_server.lsp.documents import Json
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.publisher import publisher_of
from shaderlens_server.lsp.refusals import refusal
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.sources import HLSL_IR
from shaderlens_server.lsp.uris import live_uri, path_of, recipe_of

if TYPE_CHECKING:
    from shaderlens_server.lsp.compiling import Build


def _hlsl_path(server: Server, uri: object) -> Path:
    if not server.is_trusted:
        raise refusal("No compiler runs in a workspace that you have not trusted.")
    if path := path_of(uri) if isinstance(uri, str) else None:
        return path
    raise refusal("Save the HLSL to a file first.")


def _with_compiler(server: Server, settings: Settings) -> Settings:
    program, arguments = map(server.start_options.get, ("compiler", "compilerArguments"))
    words = tuple(map(str, arguments)) if isinstance(arguments, list) else ()
    return replace(settings, compiler=str(program or ""), compiler_arguments=words)


def register(server: Server) -> None:
    publisher = publisher_of(server)
    builds: dict[Path, Build] = {}

    def show_messages(path: Path) -> None:
        """They stand on the source for as long as its IR is open."""
        recipes = [recipe_of(uri) for uri in server.snapshots]
        is_open = any(each[:1] == [HLSL_IR] and path_of(str(each[-1])) == path for each in recipes)
        marks = builds[path].marks

        async def fixed(inputs: Inputs) -> Marks:
            return marks

        if is_open:
            publisher.follow((HLSL_IR, path), fixed)
        else:
            publisher.end((HLSL_IR, path))

    def opened_or_closed(uri: str) -> None:
        recipe = recipe_of(uri)
        if recipe[:1] == [HLSL_IR] and (path := path_of(str(recipe[-1]))) and path in builds:
            show_messages(path)

    server.on_change.append(opened_or_closed)

    @live_documents_of(server).kind(HLSL_IR, as_text="; {}".format)
    async def write(inputs: Inputs, uri: object) -> str:
        from shaderlens_server.lsp.compiling import build  # Most sessions compile nothing.

        path = _hlsl_path(server, uri)
        work = partial(
            build, path, _with_compiler(server, inputs.settings(str(uri))), inputs, server.encoding
        )
        builds[path] = await server.in_background(partial(work, builds.get(path)), waits_for_llvm=True)
        show_messages(path)
        return builds[path].text

    @server.on_command("shaderlens.compile")
    async def compile_hlsl(uri: object, answer: object = None) -> Json:
        """Gives the IR's `uri`, or a `question` to put to the user and call again with the answer.

        `true` for the answer asks in any case.
        """
        from shaderlens_server.lsp.compiling import question_about

        path = _hlsl_path(server, uri)
        with Inputs(server) as inputs:
            settings = _with_compiler(server, inputs.settings(str(uri)))
        try:
            question = await server.in_background(lambda: question_about(path, settings, answer))
        except LoadError as error:
            raise refusal(error) from error
        return (
            {"question": question}
            if question
            else {"uri": live_uri(f"{path.name}.ll", HLSL_IR, path.as_uri())}
        )
