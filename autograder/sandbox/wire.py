"""Plain data between two processes, as tagged JSON. Unlike pickle, reading it runs no code."""

import base64
import json
import math
import struct
from collections import Counter, deque
from collections.abc import Iterator, Mapping, MappingView
from fractions import Fraction
from itertools import islice
from typing import IO, Any

import numpy as np
from scipy import sparse

MAX_BYTES = 32_000_000
MAX_DEPTH = 50
MAX_ITEMS = 1_000_000  # taken from a generator
MAX_CELLS = 10_000_000  # so that a test can safely turn any array into lists
COLLECTIONS: dict[str, Any] = {c.__name__: c for c in (list, tuple, set, frozenset, deque)}
SPARSE_FORMATS = ("csr", "csc", "coo", "lil", "dok")


class NotPlainDataError(TypeError):
    """A value that cannot travel between the processes."""


def encode(value: Any, depth: int = 0) -> Any:
    """Numbers, strings and None stand for themselves. All else is a list that starts with a tag."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if depth > MAX_DEPTH:
        raise NotPlainDataError(f"data nested more than {MAX_DEPTH} deep")

    def each(items: Any) -> list[Any]:
        return [encode(item, depth + 1) for item in items]

    if isinstance(value, np.ndarray | np.generic):
        tag = "scalar" if isinstance(value, np.generic) else type(value).__name__
        array = np.asarray(value)
        if array.nbytes > MAX_BYTES:
            raise NotPlainDataError(f"an array of over {MAX_BYTES:,} bytes")
        if array.dtype.kind not in "biufcUS":
            return ["objects", array.shape, each(array.flat)]
        return [tag, array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]
    if sparse.issparse(value):
        coo = value.tocoo()
        kind = [value.format, sparse.isspmatrix(value)]
        return ["sparse", *kind, [*map(int, coo.shape)], each([coo.data, *coo.coords])]
    if hasattr(value, "__array__"):  # such as a pandas table
        return encode(np.asarray(value), depth + 1)
    if isinstance(value, Mapping):
        tag = "Counter" if isinstance(value, Counter) else "dict"
        return [tag, each(value.keys()), each(value.values())]
    for tag, collection in COLLECTIONS.items():
        if isinstance(value, collection):
            return [tag, each(value)]
    if isinstance(value, Iterator | range | MappingView):
        if len(items := list(islice(value, MAX_ITEMS + 1))) > MAX_ITEMS:  # type: ignore[arg-type]
            raise NotPlainDataError(f"more than {MAX_ITEMS:,} items")
        return ["iterator" if isinstance(value, Iterator) else "list", each(items)]
    if isinstance(value, bytes):
        return ["bytes", value.hex()]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, Fraction):
        return ["Fraction", value.numerator, value.denominator]
    for basic in int, float, str:
        if isinstance(value, basic):
            return basic(value)
    raise NotPlainDataError(f"a value of type {type(value).__name__}")


def _checked(shape: list[int]) -> tuple[int, ...]:
    if math.prod(max(1, int(side)) for side in shape) > MAX_CELLS:
        raise NotPlainDataError(f"an array of over {MAX_CELLS:,} cells")
    return tuple(shape)


def decode(data: Any) -> Any:
    """The reverse of `encode`. Data that `encode` did not write may raise any ordinary error."""
    if not isinstance(data, list):
        return data
    match data:
        case ["objects", shape, items]:
            return np.fromiter(map(decode, items), object).reshape(_checked(shape))
        case ["sparse", layout, is_matrix, shape, parts]:
            values, *coordinates = map(decode, parts)
            build = sparse.coo_matrix if is_matrix else sparse.coo_array
            matrix = build((values, tuple(coordinates)), shape=_checked(shape))
            return matrix.asformat(layout if layout in SPARSE_FORMATS else "csr")
        case ["dict" | "Counter" as tag, keys, values]:
            mapping = dict(zip(map(decode, keys), map(decode, values), strict=True))
            return Counter(mapping) if tag == "Counter" else mapping
        case ["iterator", items]:
            return iter([*map(decode, items)])
        case ["bytes", digits]:
            return bytes.fromhex(digits)
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["Fraction", int(top), int(bottom)]:
            return Fraction(top, bottom)
        case [tag, items]:
            return COLLECTIONS[tag](map(decode, items))
        case [tag, str(dtype), shape, text] if np.dtype(dtype).kind in "biufcUS":
            array = np.frombuffer(base64.b64decode(text), dtype).reshape(_checked(shape)).copy()
            if tag == "scalar":
                return array[()]
            return array.view(np.matrix) if tag == "matrix" else array
    raise ValueError("not encoded data")


def send(stream: IO[bytes], message: dict[str, Any]) -> None:
    """Write one message."""
    data = json.dumps(message).encode()
    if len(data) > MAX_BYTES:
        raise NotPlainDataError(f"over {MAX_BYTES:,} bytes of data")
    stream.write(struct.pack("<I", len(data)) + data)
    stream.flush()


def receive(stream: IO[bytes]) -> dict[str, Any]:
    """Read one message. EOFError means that the other side has gone, or sent nonsense."""
    try:
        (size,) = struct.unpack("<I", stream.read(4))
        return dict(json.loads(stream.read(size) if size <= MAX_BYTES else b""))
    except (struct.error, ValueError, TypeError, RecursionError):
        raise EOFError from None
