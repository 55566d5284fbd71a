- id: shaderlens
  name: shaderlens check
  description: Check shader LLVM IR against the validator's rules and shaderlens.toml.
  entry: shaderlens check --skip-others
  language: python
  files: \.ll$
  # One call already uses every core.
  require_serial: true
