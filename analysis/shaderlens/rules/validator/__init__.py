"""What the families in `checks/dxil/` share to give the verdicts of DXC's validator."""
