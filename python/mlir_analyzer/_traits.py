"""What the `traits=[…]` of an op's class may list. The native module knows each by the name of its class."""

__all__ = ["IsIsolatedFromAboveTrait", "IsTerminatorTrait", "NoTerminatorTrait", "RecursiveMemoryEffectsTrait"]


class IsTerminatorTrait:
    """The op ends its block."""


class NoTerminatorTrait:
    """The op's blocks need no terminator."""


class IsIsolatedFromAboveTrait:
    """The op's regions use no value from outside it."""


class RecursiveMemoryEffectsTrait:
    """The op has the effects of the ops in its regions, and no others."""


class NoMemoryEffect:
    """The op has no effect, so it may be removed when its results are unused."""


class AlwaysSpeculatable:
    """The op cannot trap, so it may run where it otherwise would not."""


class RecursivelySpeculatable:
    """The op cannot trap unless an op in its regions can."""


class Pure:
    """Both `NoMemoryEffect` and `AlwaysSpeculatable`."""


def library_name(trait: object) -> str | None:
    """The name of one of the traits above, given as its class or an instance."""
    cls = trait if isinstance(trait, type) else type(trait)
    return cls.__name__ if cls.__module__ == __name__ else None
