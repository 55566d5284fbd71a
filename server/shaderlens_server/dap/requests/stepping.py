"""Moving through the history, and to another thread or view."""

from functools import partial

from shaderlens.engine.debugging import moves
from shaderlens.engine.debugging.cursor import Move, Stop
from shaderlens.engine.debugging.moves import Position
from shaderlens_server.dap.handlers import handles
from shaderlens_server.dap.session import Session
from shaderlens_server.dap.target import is_source_view, point_of
from shaderlens_server.dap.wire import Arguments, Json, Refusal

_STEPS = {"next": moves.over, "stepIn": moves.into, "stepOut": moves.out, "stepBack": moves.back}


def step(move: Move, session: Session, arguments: Arguments) -> None:
    lane, by_instruction = session.lane(arguments), arguments.get("granularity", "") == "instruction"
    breakpoints, with_findings = session.breakpoints.active, session.stops_at_findings
    search = partial(session.cursor.step, move, lane, breakpoints, by_instruction, with_findings)
    session.afterwards = partial(session.move, search)


def run(forward: bool, session: Session, arguments: Arguments) -> Json:
    """Breakpoints follow the thread that the user chose, and not one that a finding stopped in."""
    lane = session.lane(arguments)
    if session.trouble is None or lane != session.trouble.lane:
        session.cursor.lane = lane
    session.afterwards = partial(session.run, forward)
    return {"allThreadsContinued": True}


for _command, _move in _STEPS.items():
    handles(_command)(partial(step, _move))
handles("continue")(partial(run, True))
handles("reverseContinue")(partial(run, False))


@handles("pause")
def pause(session: Session, arguments: Arguments) -> None:
    """Reading it has already ended the search, if there was one."""
    session.interrupt.clear()


@handles("shaderlens/thread")
def choose_thread(session: Session, arguments: Arguments) -> None:
    session.switch_to(point_of(arguments.get("thread", list[object]())))


@handles("shaderlens/view")
def choose_view(session: Session, arguments: Arguments) -> Json:
    """Without a `view`, the other one."""
    cursor = session.cursor
    in_source = is_source_view(arguments.get("view", "ir" if cursor.in_source else "hlsl"))
    if in_source and not cursor.has_source:
        raise Refusal("The shader has no debug info. Compile it with `-Zi -Qembed_debug`.")
    lane = session.trouble.lane if session.trouble else cursor.lane
    time, cursor.in_source = cursor.position_of(lane).time, in_source
    stop = Stop(moves.at_or_after(cursor.stacks, lane, Position(time)), lane)
    session.afterwards = partial(session.stop, stop, "goto", session.trouble)
    return {"view": "hlsl" if in_source else "ir"}
