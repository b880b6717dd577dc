"""The functions of `layers` as LLVM vector instructions.

Numba makes scalar code of a layer written as loops, which is ten times slower.
"""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from taulinor.bots.learned import layers

_CHUNK = 64


class _Emitter:
    """Writes the instructions for one call. Each public method is the like-named one of `layers`,
    and takes (Numba type, LLVM value) pairs."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._context, self._builder = context, builder
        self._ir: Any = importlib.import_module("llvmlite.ir")
        self._helpers: Any = importlib.import_module("numba.core.cgutils")
        self._float = self._ir.FloatType()

    def clear(self, inputs: Any) -> None:
        kind, value = inputs
        self._helpers.memset(self._builder, value, self._ir.IntType(64)(kind.size), 0)

    def mix(self, inputs: Any, others: Any, scale: Any) -> None:
        builder, address = self._builder, self._record(inputs)
        total = builder.fadd(builder.load(address, align=8), self._scaled(others, scale))
        builder.store(total, address, align=8)

    def add_inputs(self, out: Any, base: Any, inputs: Any, weights: Any, scale: Any) -> None:
        scaled = self._scaled(inputs, scale)
        floats = self._ir.VectorType(self._float, scaled.type.count)
        self._add_rows(out, base, self._builder.fptrunc(scaled, floats), weights)

    def add_units(self, out: Any, base: Any, units: Any, weights: Any) -> None:
        self._add_rows(out, base, self._active(units), weights)

    def pool(self, out: Any, base: Any, units: Any, scale: Any) -> None:
        builder, active = self._builder, self._active(units)
        factor = self._spread(builder.fptrunc(scale[1], self._float), active.type.count)
        total = builder.fadd(self._load(base), builder.fmul(active, factor))
        builder.store(total, self._address(out), align=4)

    def read_out(self, units: Any, weights: Any) -> Any:
        builder = self._builder
        products = builder.fmul(self._active(units), self._load(weights))
        while half := products.type.count // 2:
            lanes = self._ir.VectorType(self._ir.IntType(32), half)
            low, high = (lanes(list(range(start, start + half))) for start in (0, half))
            halves = (builder.shuffle_vector(products, products, each) for each in (low, high))
            products = builder.fadd(*halves)
        total = builder.extract_element(products, self._index(0))
        return builder.fpext(total, self._ir.DoubleType())

    def _add_rows(self, out: Any, base: Any, factors: Any, weights: Any) -> None:
        """It takes `_CHUNK` units at a time, whose sums fit in the processor's registers."""
        builder, ir, count = self._builder, self._ir, factors.type.count
        chunks = max(out[0].nitems // _CHUNK, 1)
        chunk = ir.VectorType(self._float, out[0].nitems // chunks).as_pointer()
        outs, bases, rows = (builder.bitcast(self._address(a), chunk) for a in (out, base, weights))
        stored = self._helpers.alloca_once_value(builder, factors)
        each_factor = builder.bitcast(stored, self._float.as_pointer())
        # Most factors are 0 and add nothing, so the loops run over a bit for each of the others.
        nonzero = builder.fcmp_ordered("!=", factors, ir.Constant(factors.type, None))
        bits, word = ir.IntType(-(-count // 64) * 64), ir.IntType(64)
        mask = builder.zext(builder.bitcast(nonzero, ir.IntType(count)), bits)
        for part in range(chunks):
            start = builder.load(builder.gep(bases, [word(part)]), align=4)
            total = self._helpers.alloca_once_value(builder, start)
            for first in range(0, count, 64):
                with self._each_bit(builder.trunc(builder.lshr(mask, bits(first)), word)) as bit:
                    index = builder.add(bit, word(first))
                    place = builder.add(builder.mul(index, word(chunks)), word(part))
                    row = builder.load(builder.gep(rows, [place]), align=4)
                    factor = builder.load(builder.gep(each_factor, [index]))
                    product = builder.fmul(self._spread(factor, row.type.count), row)
                    builder.store(builder.fadd(builder.load(total), product), total)
            builder.store(builder.load(total), builder.gep(outs, [word(part)]), align=4)

    @contextmanager
    def _each_bit(self, bits: Any) -> Iterator[Any]:
        """A loop over the places of the ones in a number, lowest first."""
        builder, left = self._builder, self._helpers.alloca_once_value(self._builder, bits)
        test, body, done = map(builder.append_basic_block, ("test", "body", "done"))
        builder.branch(test)
        with builder.goto_block(test):
            mask = builder.load(left)
            builder.cbranch(builder.icmp_unsigned("!=", mask, bits.type(0)), body, done)
        with builder.goto_block(body):
            yield builder.cttz(mask, self._helpers.true_bit)
            builder.store(builder.and_(mask, builder.sub(mask, bits.type(1))), left)
            builder.branch(test)
        builder.position_at_end(done)

    def _record(self, inputs: Any) -> Any:
        kind, value = inputs
        doubles = self._ir.VectorType(self._ir.DoubleType(), kind.size // 8)
        return self._builder.bitcast(value, doubles.as_pointer())

    def _scaled(self, inputs: Any, scale: Any) -> Any:
        numbers = self._builder.load(self._record(inputs), align=8)
        return self._builder.fmul(numbers, self._spread(scale[1], numbers.type.count))

    def _address(self, units: Any) -> Any:
        kind, value = units
        data = self._context.make_array(kind)(self._context, self._builder, value).data
        return self._builder.bitcast(
            data, self._ir.VectorType(self._float, kind.nitems).as_pointer()
        )

    def _load(self, units: Any) -> Any:
        return self._builder.load(self._address(units), align=4)

    def _active(self, units: Any) -> Any:
        values = self._load(units)
        zeros = self._ir.Constant(values.type, None)
        return self._builder.select(self._builder.fcmp_ordered(">", values, zeros), values, zeros)

    def _spread(self, number: Any, count: int) -> Any:
        empty = self._ir.Constant(self._ir.VectorType(number.type, count), None)
        firsts = self._ir.Constant(self._ir.VectorType(self._ir.IntType(32), count), None)
        single = self._builder.insert_element(empty, number, self._index(0))
        return self._builder.shuffle_vector(single, empty, firsts)

    def _index(self, index: int) -> Any:
        return self._ir.IntType(32)(index)


@cache
def register_layers() -> None:
    """Let compiled code call the functions of `layers`."""
    numba: Any = importlib.import_module("numba")
    _register(numba, layers.clear, lambda inputs: numba.none)
    _register(numba, layers.mix, lambda inputs, others, scale: numba.none)
    _register(numba, layers.add_inputs, lambda out, base, inputs, weights, scale: numba.none)
    _register(numba, layers.add_units, lambda out, base, units, weights: numba.none)
    _register(numba, layers.pool, lambda out, base, units, scale: numba.none)
    _register(numba, layers.read_out, lambda units, weights: numba.float64)


def _register(numba: Any, function: Callable[..., Any], result_type: Callable[..., Any]) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        method = getattr(_Emitter(context, builder), function.__name__)
        result = method(*zip(signature.args, values, strict=True))
        return context.get_dummy_value() if result is None else result

    numba.extending.type_callable(function)(lambda context: result_type)
    numba.extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit)
