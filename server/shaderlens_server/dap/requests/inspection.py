"""Threads, frames, scopes and values at a stop."""

import re

from shaderlens.engine.debugging.expressions import parse
from shaderlens.engine.debugging.items import Item
from shaderlens.engine.debugging.scopes import Moment, Scope
from shaderlens_server.dap.handlers import handles
from shaderlens_server.dap.requests.stepping import choose_thread, choose_view
from shaderlens_server.dap.session import Session
from shaderlens_server.dap.trees import Node, thread_marks
from shaderlens_server.dap.wire import Arguments, Json, Refusal

_THREAD_COMMAND = re.compile(r"\s*(?:thread|pixel|vertex)\s+\(?((?:[0-9]{1,10}[\s,]*){1,3})\)?\s*")
_VIEW_COMMAND = re.compile(r"\s*view\s+(\w+)\s*")


@handles("threads")
def threads(session: Session, arguments: Arguments) -> Json:
    """Those of the wave. Any other is a `shaderlens/thread` request away."""
    if not session.is_loaded:
        return {"threads": []}
    history, time = session.cursor.history, max(session.cursor.position.time, 0)
    names = (history.thread_name(lane) + thread_marks(history, lane, time) for lane in range(history.lanes))
    return {"threads": [{"id": session.thread_id(lane), "name": name} for lane, name in enumerate(names)]}


@handles("stackTrace")
def stack_trace(session: Session, arguments: Arguments) -> Json:
    moments = session.cursor.frames(session.lane(arguments))
    wanted = moments[max(arguments.get("startFrame", 0), 0) :][: arguments.get("levels", 0) or None]
    return {"stackFrames": [_frame(session, moment) for moment in wanted], "totalFrames": len(moments)}


def _frame(session: Session, moment: Moment) -> Json:
    (step, location), (file, line) = moment.frame, moment.frame.line
    function = session.loaded.target.program.routines[step.routine].function
    return {
        "id": session.trees.frame_id(moment),
        "name": location.function if location else function.title,
        "source": session.loaded.sources.describe(file),
        "line": line - 1 + session.breakpoints.first_line,
        "column": max(location.column if location else 1, 1)
        - 1
        + session.client.get("columnsStartAt1", True),
    }


@handles("source")
def source(session: Session, arguments: Arguments) -> Json:
    return {
        "content": session.loaded.sources.text(Arguments(arguments.get("source", Json()) | arguments.values))
    }


@handles("scopes")
def scopes(session: Session, arguments: Arguments) -> Json:
    at = session.trees.frame(arguments.get("frameId", 0))

    def described(scope: Scope) -> Json:
        def in_lane(lane: int) -> Item:
            return scope.contents(at._replace(lane=lane))

        node = Node(scope.contents(at), at, in_lane if scope.is_per_thread else None)
        hint = {"presentationHint": scope.hint} if scope.hint else {}
        return {"name": scope.name, "expensive": False, **hint, **session.trees.reference(node)}

    return {"scopes": list(map(described, session.cursor.scopes.listed(session.cursor.in_source)))}


@handles("variables")
def variables(session: Session, arguments: Arguments) -> Json:
    number, start, count = (arguments.get(key, 0) for key in ("variablesReference", "start", "count"))
    return {
        "variables": session.trees.variables(
            number, arguments.get("filter", ""), start, count, session.cursor.history
        )
    }


@handles("evaluate")
def evaluate(session: Session, arguments: Arguments) -> Json:
    text, cursor = arguments.get("expression", ""), session.cursor
    if arguments.get("context", "") == "repl" and (said := _command(session, text)):
        return {"result": said, "variablesReference": 0}
    frame_id, expression = arguments.get("frameId", 0), parse(text)
    at = session.trees.frame(frame_id) if frame_id else cursor.frames(cursor.lane)[0]

    def in_lane(lane: int) -> Item:
        return cursor.evaluate(expression, at._replace(lane=lane))._replace(name=text)

    node = Node(in_lane(at.lane), at, in_lane, text)
    return {"result": node.item.preview(), **session.trees.described(node)}


def _command(session: Session, text: str) -> str:
    """The console takes `thread 5, 0, 0` and `view ir`, so that every editor has them."""
    if found := _THREAD_COMMAND.fullmatch(text):
        choose_thread(session, Arguments({"thread": [int(n) for n in re.findall("[0-9]+", found[1])]}))
        return f"Now in {session.cursor.history.thread_name(session.cursor.lane)}."
    if found := _VIEW_COMMAND.fullmatch(text):
        choose_view(session, Arguments({"view": found[1].lower()}))
        return f"Showing the {found[1].upper()}."
    return ""


@handles("exceptionInfo")
def exception_info(session: Session, arguments: Arguments) -> Json:
    if session.trouble is None:
        raise Refusal("This stop is not at a finding.")
    return {
        "exceptionId": session.trouble.code,
        "description": session.trouble.message,
        "breakMode": "always",
    }
