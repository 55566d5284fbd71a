from shaderlens_server.lsp.capabilities import COMMANDS
from shaderlens_server.lsp.start import build


def test_the_commands_offered_are_those_that_features_register():
    assert sorted(build().protocol.fm.commands) == COMMANDS
