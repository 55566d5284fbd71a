from shaderlens_server.lsp.capabilities import COMMANDS
from shaderlens_server.lsp.start import build, register_features


def test_the_commands_offered_are_those_that_features_register():
    register_features(server := build())
    assert sorted(server.protocol.fm.commands) == COMMANDS
