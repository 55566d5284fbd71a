"""PIX annotations, links between stages, budgets and SPIR-V."""
