"""Teaches Numba to use the packed `records` in place.

Its own record arrays would serve, but they test every index for counting from the end, mix signed
and unsigned numbers into floats, and take several times as long to compile. Here a record or an
array is just its address, and every number is read as a signed 64-bit one.
"""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from assistant.solver.records import prefetch

_WORD, _HALF_WORD = ir.IntType(64), ir.IntType(32)


class Address(types.Type):
    """Of something with this ctypes `layout`."""

    def __init__(self, layout: Any) -> None:
        self.layout = layout
        super().__init__(f"Address({layout.__name__})")


register_model(Address)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Address

    def generic_resolve(self, record: Address, name: str) -> Any:
        return _type_of(_field(record, name))


@type_callable(operator.getitem)
def _item_type(_: Any) -> Any:
    return lambda array, index: (
        _type_of(array.layout._type_) if isinstance(array, Address) else None
    )


@type_callable(operator.setitem)
def _no_type(_: Any) -> Any:
    return lambda array, index, item: types.none if isinstance(array, Address) else None


@lower_getattr_generic(Address)
def _get_field(context: Any, builder: Any, record: Address, start: Any, name: str) -> Any:
    return _load(builder, _field(record, name), _field_address(builder, record, start, name))


@lower_setattr_generic(Address)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    record, (start, value) = signature.args[0], values
    _store(builder, _field(record, name), _field_address(builder, record, start, name), value)


@lower_builtin(operator.getitem, Address, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item = signature.args[0].layout._type_
    return _load(builder, item, _item_address(builder, item, *values))


@lower_builtin(operator.setitem, Address, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item, (start, index, value) = signature.args[0].layout._type_, values
    value = context.cast(builder, value, signature.args[2], _type_of(item))
    _store(builder, item, _item_address(builder, item, start, index), value)
    return context.get_dummy_value()


@type_callable(prefetch)
def _no_result(_: Any) -> Any:
    return lambda record: types.none


@lower_builtin(prefetch, Address)
def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    to_write, keep_close, as_data = _HALF_WORD(1), _HALF_WORD(3), _HALF_WORD(1)
    kind = ir.FunctionType(ir.VoidType(), [values[0].type, *[_HALF_WORD] * 3])
    intrinsic = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(intrinsic, [values[0], to_write, keep_close, as_data])
    return context.get_dummy_value()


def _field(record: Address, name: str) -> Any:
    return dict(record.layout._fields_)[name]


def _field_address(builder: Any, record: Address, start: Any, name: str) -> Any:
    return builder.gep(start, [_WORD(getattr(record.layout, name).offset)], inbounds=True)


def _item_address(builder: Any, item: Any, start: Any, index: Any) -> Any:
    return builder.gep(start, [builder.mul(index, _WORD(ctypes.sizeof(item)))], inbounds=True)


def _is_number(layout: Any) -> bool:
    return issubclass(layout, ctypes._SimpleCData)


def _type_of(layout: Any) -> Any:
    return types.int64 if _is_number(layout) else Address(layout)


def _load(builder: Any, layout: Any, address: Any) -> Any:
    if _is_number(layout):
        number = builder.load(builder.bitcast(address, _bits(layout).as_pointer()))
        is_signed = layout(-1).value < 0
        return (builder.sext if is_signed else builder.zext)(number, _WORD)
    if issubclass(layout, ctypes._Pointer):
        return builder.load(builder.bitcast(address, address.type.as_pointer()))
    return address


def _store(builder: Any, layout: Any, address: Any, value: Any) -> None:
    if _is_number(layout):
        number = builder.trunc(value, _bits(layout))
        builder.store(number, builder.bitcast(address, number.type.as_pointer()))
    else:
        cgutils.raw_memcpy(builder, address, value, _WORD(ctypes.sizeof(layout)), 1)


def _bits(number: Any) -> ir.IntType:
    return ir.IntType(8 * ctypes.sizeof(number))
