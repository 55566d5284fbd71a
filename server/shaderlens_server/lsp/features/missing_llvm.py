"""Says once that there will be no verdicts, where LLVM is not installed."""

from shaderlens_server.llvm.availability import NOT_INSTALLED, has_llvm
from shaderlens_server.lsp.server import Server

_MESSAGE = (
    f"LLVM's verifier {NOT_INSTALLED}. The other checks run. To hide this, set check.verifier to false."
)


def register(server: Server) -> None:
    is_told = False

    def tell(uri: str) -> None:
        nonlocal is_told
        if not is_told and (snapshot := server.readable(uri)) and snapshot.settings.run_verifier:
            is_told = True
            server.tell(_MESSAGE)

    if not has_llvm():
        server.on_change.append(tell)
