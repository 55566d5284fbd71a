"""The debugger, over the Debug Adapter Protocol. What it shows comes from `shaderlens.engine.debugging`."""
