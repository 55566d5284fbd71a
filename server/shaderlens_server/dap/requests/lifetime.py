"""From `initialize` to `disconnect`."""

from shaderlens_server.dap.handlers import handles
from shaderlens_server.dap.session import Session
from shaderlens_server.dap.wire import Arguments, Json

FINDINGS = "findings"
_SUPPORTED = (
    "ConfigurationDoneRequest",
    "ConditionalBreakpoints",
    "HitConditionalBreakpoints",
    "EvaluateForHovers",
    "StepBack",
    "SteppingGranularity",
    "RestartRequest",
    "ExceptionInfoRequest",
    "ClipboardContext",
)


@handles("initialize")
def initialize(session: Session, arguments: Arguments) -> Json:
    session.client = arguments
    session.breakpoints.first_line = int(arguments.get("linesStartAt1", True))
    session.trees.client_pages = arguments.get("supportsVariablePaging", False)
    findings = {
        "filter": FINDINGS,
        "label": "Run findings",
        "description": "Races, accesses out of bounds, undefined values, new NaNs and divergent barriers",
        "default": True,
    }
    return {**{f"supports{name}": True for name in _SUPPORTED}, "exceptionBreakpointFilters": [findings]}


@handles("launch")
def launch(session: Session, arguments: Arguments) -> None:
    """Only now can breakpoints be placed, so only now does the adapter ask for them."""
    session.load(arguments)
    session.afterwards = lambda: session.writer.event("initialized")


@handles("setBreakpoints")
def set_breakpoints(session: Session, arguments: Arguments) -> Json:
    wanted = [Arguments(each) for each in arguments.get("breakpoints", list[object]())]
    return {"breakpoints": session.breakpoints.replace(Arguments(arguments.get("source", Json())), wanted)}


@handles("setExceptionBreakpoints")
def set_exception_breakpoints(session: Session, arguments: Arguments) -> None:
    session.stops_at_findings = FINDINGS in arguments.get("filters", list[object]())


@handles("configurationDone")
def configuration_done(session: Session, arguments: Arguments) -> None:
    session.afterwards = session.begin


@handles("restart")
def restart(session: Session, arguments: Arguments) -> None:
    """Reads the files again."""
    session.load(Arguments(arguments.get("arguments", Json()) or session.loaded.launch.values))
    session.afterwards = session.begin


@handles("disconnect")
def disconnect(session: Session, arguments: Arguments) -> None:
    """Nothing outlives the adapter's process."""
