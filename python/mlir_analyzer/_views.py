"""The classes of ops, which are made from their definitions."""

import importlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ._native import Attribute, DialectDefinition, OpDefinition, Operation, Type, register_view

if TYPE_CHECKING:
    from ._signatures import BuilderFunction, Parameter


class OpView(Operation):
    """An op, with an accessor for each operand, result, attribute and region that its definition names."""

    OPERATION_NAME: ClassVar[str]
    _ODS_OPERAND_SEGMENTS: ClassVar[list[int] | None] = None
    _ODS_RESULT_SEGMENTS: ClassVar[list[int] | None] = None
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)
    _builder: ClassVar["BuilderFunction"]

    def __init__(self, operation: Operation) -> None:
        self._adopt(operation)

    def _build(self, *args: object, **kwargs: object) -> None:
        """The constructor that follows from the definition, for one that is written by hand."""
        self._builder.initialize(self, args, kwargs)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _values(is_result: bool, index: int, size: int) -> property:
    if size < 0:
        return property(lambda op: op._group(is_result, index))
    return property(lambda op: next(iter(op._group(is_result, index)), None))


def _attribute(name: str) -> property:
    def assign(op: OpView, value: Attribute | None) -> None:
        if value is not None:
            op.attributes[name] = value
        elif name in op.attributes:
            del op.attributes[name]

    return property(lambda op: op._attribute(name), assign, lambda op: assign(op, None))


def _region(index: int, size: int) -> property:
    return property(lambda op: op.regions[index:] if size < 0 else op.regions[index])


def accessors(definition: OpDefinition) -> dict[str, property]:
    from ._signatures import python_name

    found = {name: _values(False, index, size) for index, (name, size) in enumerate(definition.operands)}
    found |= {name: _values(True, index, size) for index, (name, size) in enumerate(definition.results)}
    found |= {name: _attribute(name) for name, _ in definition.attributes}
    found |= {name: _region(index, size) for index, (name, size) in enumerate(definition.regions)}
    return {python_name(name): accessor for name, accessor in found.items() if name}


def complete(
    view: type[OpView],
    definition: OpDefinition,
    parameters: Sequence["Parameter"],
    fixed_results: Sequence[Type] = (),
    sized: tuple[bool, bool] = (False, False),
) -> None:
    """Gives the class whatever it does not define itself, and makes it the class of the definition's ops."""
    # Only here, so that importing the package does not import `inspect`.
    from ._signatures import BuilderFunction, signature

    def __init__(self: OpView, /, *args: object, **kwargs: object) -> None:
        self._builder.initialize(self, args, kwargs)

    __init__.__signature__ = signature(parameters, is_method=True)  # type: ignore[attr-defined]
    builder = view._builder = BuilderFunction(definition, parameters, fixed_results, sized)
    builder.parameters, builder.__doc__ = parameters, definition.summary
    view.OPERATION_NAME = definition.name
    view._ODS_REGIONS = sum(size > 0 for _, size in definition.regions), all(size > 0 for _, size in definition.regions)
    own = vars(view).keys() - vars(view).get("_generated", set())
    members = {name: it for name, it in {"__init__": __init__, **accessors(definition)}.items() if name not in own}
    for name, member in {**members, "_generated": set(members)}.items():
        setattr(view, name, member)
    register_view(definition, view)


_WRITTEN: dict[str, type[OpView]] = {}
View = TypeVar("View", bound=type[OpView])


def builtin_view(name: str) -> Callable[[View], View]:
    """Makes a class that is written by hand the class of a built-in op."""

    def register(view: View) -> View:
        from ._signatures import declared_parameters

        dialect = DialectDefinition.builtin(name.partition(".")[0])
        (definition,) = (op for op in (dialect.operations if dialect else ()) if op.name == name)
        complete(view, definition, declared_parameters(definition))
        _WRITTEN[name] = view
        return view

    return register


def generate_view(definition: OpDefinition) -> type[OpView]:
    """The native half asks for this when it meets a definition that has no class yet."""
    from ._signatures import declared_parameters

    dialect, _, mnemonic = definition.name.partition(".")
    module = f"{__package__}.dialects.{dialect}"
    if DialectDefinition.builtin(dialect):
        importlib.import_module(module)
        if definition.name in _WRITTEN:
            return _WRITTEN[definition.name]
    name = "".join(filter(str.isalnum, mnemonic.title())) + "Op"
    view: type[OpView] = type(name, (OpView,), {"__module__": module, "__doc__": definition.summary})
    complete(view, definition, declared_parameters(definition))
    return view
