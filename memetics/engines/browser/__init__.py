"""The engine of a published page: the same rules, compiled to WebAssembly.

`world` is the engine, `build` compiles it, and `pack` lays out runs as data. The scripts beside them hand
that data to the engine, step by step, and hold no rule of the model.
"""
