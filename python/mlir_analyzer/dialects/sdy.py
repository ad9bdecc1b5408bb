"""The `sdy` dialect."""

from ._members import members_of

__getattr__ = members_of(globals())
