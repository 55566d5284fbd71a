"""Root signatures: from `RTS0`, from and to HLSL's syntax."""
