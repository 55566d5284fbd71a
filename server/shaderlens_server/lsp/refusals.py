"""Says why a request is refused, in words that an editor may show in a notification."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from shaderlens.base.wording import printable
from shaderlens.model.module import Module
from shaderlens.model.source import Source


def inert(message: str) -> str:
    """VS Code makes a link of `[a](command:b)` in a notification, and names come from the user's file."""
    return message.replace("](", "] (")


def refusal(reason: Exception | str) -> JsonRpcException:
    return JsonRpcException(inert(printable(str(reason))), types.LSPErrorCodes.RequestFailed.value)


def line_number(argument: object) -> int:
    """A command's argument, checked."""
    if not isinstance(argument, int) or argument < 0:
        raise JsonRpcInvalidParams("The line must be a whole number, counted from 0.")
    return argument


def module_numbered(source: Source, argument: object) -> Module:
    """A live document names a module by its number, which outlasts more edits than a line would."""
    if not isinstance(argument, int) or not 0 <= argument < len(source.modules):
        raise refusal("The file no longer has this module.")
    return source.modules[argument]
