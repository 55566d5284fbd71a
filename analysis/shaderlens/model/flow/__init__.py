"""Control flow: blocks, dominators, loops and control dependence. `Function.flow` leads to all of it."""
