"""A row of a small network's weights, held in the processor's vector registers.

Numba would keep each sum of rows in a new array, which costs more than all the rest of a move.
The weights are integers, so every machine comes to the same result.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

WIDTH = 32
Lanes = NDArray[np.int16]
_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))


def summed(weights: NDArray[np.int16], first: int, rows: tuple[int, ...]) -> Lanes:
    """The sum of these rows, which are counted from the row `first`."""
    return np.asarray(weights[first:][list(rows)].sum(axis=0), np.int16)


def rectified_dot(sums: Lanes, output: Lanes) -> int:
    """The network's answer. A sum below 0 counts as 0."""
    return int(np.maximum(sums, 0).astype(np.int32) @ output)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _NARROW))


@intrinsic  # type: ignore[untyped-decorator]
def _summed(_: Any, weights: Any, first: Any, rows: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(weights)(context, builder, args[0]).data
        total = ir.Constant(_NARROW, None)
        for place in range(len(rows)):
            row = builder.add(args[1], builder.extract_value(args[2], place))
            start = builder.gep(data, [builder.mul(row, row.type(WIDTH))])
            lanes = builder.load(builder.bitcast(start, _NARROW.as_pointer()), align=2)
            total = builder.add(total, lanes)
        return total

    return _LANES(weights, types.int64, types.UniTuple(types.int64, len(rows))), emit


@intrinsic  # type: ignore[untyped-decorator]
def _added(_: Any, one: Any, other: Any) -> Any:
    return _LANES(one, other), lambda context, builder, signature, args: builder.add(*args)


@intrinsic  # type: ignore[untyped-decorator]
def _rectified_dot(_: Any, sums: Any, output: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = ir.Constant(_NARROW, None)
        positive = builder.select(builder.icmp_signed(">", args[0], zeros), args[0], zeros)
        products = builder.mul(builder.sext(positive, _WIDE), builder.sext(args[1], _WIDE))
        name, kind = f"llvm.vector.reduce.add.v{WIDTH}i32", ir.FunctionType(_WIDE.element, [_WIDE])
        return builder.call(builder.module.declare_intrinsic(name, fnty=kind), [products])

    return types.int32(sums, output), emit


_INLINED = {"jit_options": {"forceinline": True}, "strict": False}
overload(summed, **_INLINED)(lambda *_: lambda weights, first, rows: _summed(weights, first, rows))
overload(rectified_dot, **_INLINED)(lambda *_: lambda sums, output: _rectified_dot(sums, output))
overload(operator.add, **_INLINED)(
    lambda one, other: (lambda one, other: _added(one, other)) if one == other == _LANES else None
)
