"""Arguments as people pass them in Python, converted to what a workflow's annotations ask for."""

import inspect
import math
import os
from collections.abc import Callable, Iterator, KeysView, Mapping, Sequence, Set, ValuesView
from contextlib import suppress
from functools import cache
from reprlib import repr as short
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from sensedrift.core.errors import SensedriftError
from sensedrift.core.typed import at_commas

_LAX = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)
_COUNTS = ("limit", "count", "context")


@cache
def signature(
    workflow: Callable[..., Any], options: Callable[..., Any] | None
) -> inspect.Signature:
    """Without the store, and with the keywords of `options` in place of `**options`."""
    whole = inspect.signature(workflow)
    own = {p.name: p for p in whole.parameters.values() if p.kind is not p.VAR_KEYWORD}
    more = inspect.signature(options).parameters.values() if options else ()
    own |= {p.name: p.replace(kind=p.KEYWORD_ONLY) for p in more if p.name not in own}
    return whole.replace(parameters=[p for p in own.values() if p.name != "store"])


def bound(
    wanted: inspect.Signature, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> inspect.BoundArguments:
    try:
        call = wanted.bind(*args, **kwargs)
    except TypeError as error:
        known = [p.name + "=…" * (p.kind is p.KEYWORD_ONLY) for p in wanted.parameters.values()]
        remedy = f"It takes: {', '.join(known) or 'nothing'}."
        raise SensedriftError(f"The arguments do not fit: {error}.", remedy) from None
    for name, value in call.arguments.items():
        call.arguments[name] = _converted(wanted.parameters[name], _plain(value))
    return call


def _plain(value: Any) -> Any:
    """NumPy's and pandas's values, paths and all collections as lists, text and numbers."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | Iterator | KeysView | ValuesView):
        return [*map(_plain, value)]
    if isinstance(value, Set):
        return sorted(map(_plain, value), key=str)
    return None if isinstance(value, float) and math.isnan(value) else value


def _converted(parameter: inspect.Parameter, value: Any) -> Any:
    name, default = parameter.name, parameter.default
    # For a number, None could as well mean "no limit" or "any seed".
    if value is None and default is not parameter.empty and not isinstance(default, int | float):
        return default
    if name == "eras" and isinstance(value, str):
        value = at_commas(value)
    if name == "targets" and value == []:
        raise SensedriftError("The list of targets is empty.", "For all of them, leave it out.")
    for form in (value, [value]):  # One item will do for a list.
        with suppress(ValidationError):
            found = _adapter(parameter.annotation).validate_python(form)
            if name in _COUNTS and (found or 0) < 0:
                raise SensedriftError(f"`{name}` cannot be negative.")
            return found
    kind = inspect.formatannotation(parameter.annotation).replace("collections.abc.", "")
    raise SensedriftError(f"`{name}` cannot be {short(value)}.", f"It takes {kind}.")


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation | _Nothing, config=_LAX)


class _Nothing:
    """In a union, a dataclass takes the configuration that pydantic refuses it on its own."""
