"""Judges a linker's output against a reference, by interface, container parts and behaviour.

The checker has its own container reader, text parser and interpreter. It takes only the bitcode
reader and the printer from `dxil_nb`, so that a fault in the linker does not hide itself.
"""

from .behaviour import same_behaviour

__all__ = ["same_behaviour"]
