"""The commands that run a shader or describe its debug session, and the document of a run's results."""

from dataclasses import replace
from pathlib import Path

from pygls.exceptions import JsonRpcInvalidParams

from shaderlens.ide import markdown
from shaderlens.ide.lenses.run import DEBUG, RUN
from shaderlens.model.enums import Dialect
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.refusals import line_number, refusal
from shaderlens_server.lsp.runs import Run, runs_of
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import live_uri, name_of, origin_of, path_of


def _run_at(snapshot: Snapshot, line: int) -> Run:
    """Of the entry point at or above the line, or else the first."""
    module = snapshot.source.module_at(line)
    entries = module.shader.entries if module.dialect is Dialect.DXIL else ()
    if not entries:
        raise refusal("Only a whole DXIL module with an entry point can run.")
    line_of, functions = snapshot.source.document.line_of, module.function_by_name
    starts = {line_of(functions[e.function].start): e for e in entries if e.function in functions}
    entry = starts.get(max((start for start in starts if start <= line), default=-1), entries[0])
    return Run(snapshot.uri, snapshot.source.modules.index(module), entry.name)


def _configuration(run: Run) -> Json:
    """For the debug adapter's `launch`, which finds the pipeline as a run does."""
    path = origin_of(run.uri)
    if path is None:
        raise refusal("Save the shader to a file first: the debugger reads it from there.")
    launch: Json = {"type": "shaderlens", "request": "launch", "name": path.name, "shaders": [str(path)]}
    launch |= {} if path_of(run.uri) else {"document": run.uri}
    return launch | {"entry": run.entry, **({"thread": list(run.thread)} if run.thread else {})}


def _document(run: Run | None, with_pictures: bool) -> str:
    if run is None:
        return "Nothing runs. Click Run above the entry point.\n"
    title, ran = f"## {markdown.text(run.entry)} in {markdown.text(name_of(run.uri))}", run.ran
    if ran is None:
        state = "Running…" if run.is_running else "The shader or its inputs have changed. Click Run."
        return f"{title}\n\n{state}\n"
    parts = [title, *([f"**{markdown.phrase(ran.problem)}**"] if ran.problem else [])]
    if ran.job and ran.outcome:
        from shaderlens.ide.runs.report import results  # Most sessions never need numpy.

        inputs = f"from {markdown.code(Path(name).name)}" if (name := ran.job.pipeline_name) else "made up"
        shown = f"Hints show {ran.observed.thread}." if ran.observed else "The chosen thread did not run."
        parts += [f"The inputs are {inputs}. {shown}", *results(ran.outcome, ran.findings, with_pictures)]
    return "\n\n".join(parts) + "\n"


def register(server: Server) -> None:
    runs = runs_of(server)

    def started(uri: object) -> Run:
        if run := runs.of(server.require(uri).uri):
            return run
        raise refusal("Run the shader first.")

    async def start(run: Run) -> Json:
        await runs.start(run)
        ran, title = run.ran, f"Run of {name_of(run.uri)}.md"
        return {
            "uri": live_uri(title, "run", run.uri, True),
            "textUri": live_uri(title, "run", run.uri, False),
            "problem": ran.problem if ran else "",
            "thread": ran.observed.thread if ran and ran.observed else None,
            "canSaveInputs": bool(ran and ran.job and not ran.job.pipeline_name and origin_of(run.uri)),
        }

    @live_documents_of(server).kind("run")
    async def document(inputs: Inputs, uri: object, with_pictures: object) -> str:
        run = runs.of(str(uri), inputs)
        if run:
            await inputs.shader(uri)
        return await server.in_background(lambda: _document(run, bool(with_pictures)))

    def wanted(uri: object, line: object) -> Run:
        """It keeps the thread that the user has chosen."""
        run = _run_at(server.require(uri), line_number(line))
        if (earlier := runs.of(run.uri)) and (earlier.module, earlier.entry) == (run.module, run.entry):
            run.thread = earlier.thread
        return run

    @server.on_command(RUN)
    async def run(uri: object, lens_kind: object, line: object) -> Json:
        return await start(wanted(uri, line))

    @server.on_command(DEBUG)
    async def debug(uri: object, lens_kind: object, line: object) -> Json:
        return _configuration(wanted(uri, line))

    @server.on_command("shaderlens.thread")
    async def thread(uri: object, point: object) -> Json:
        match point:
            case [int(x), int(y), int(z)] if min(x, y, z) >= 0:
                return await start(replace(started(uri), thread=(x, y, z)))
        raise JsonRpcInvalidParams("A thread is three whole numbers.")

    @server.on_command("shaderlens.stop")
    async def stop(uri: object) -> None:
        runs.stop(str(uri))

    @server.on_command("shaderlens.inputs")
    async def made_up_inputs(uri: object) -> Json:
        """The pipeline's file, and the made-up text for it unless it exists. The client writes it."""
        run = started(uri)
        job, path = run.ran and run.ran.job, origin_of(run.uri)
        if path is None:
            raise refusal("Save the shader to a file first.")
        from shaderlens_server.running import pipeline_beside

        text = job.pipeline_text if job and not job.pipeline_name else None
        return {"uri": pipeline_beside(str(path)).as_uri(), "text": text}

    @server.on_command("shaderlens.pictures")
    async def textures(uri: object) -> dict[str, str]:
        ran = started(uri).ran
        if not (ran and (outcome := ran.outcome)):
            return {}
        from shaderlens.ide.runs.report import pictures

        return await server.in_background(lambda: pictures(outcome))
