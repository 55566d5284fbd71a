"""Writes bitcode from nested lists, for what no compiler here will write."""


class Bits:
    def __init__(self):
        self.value = self.size = 0

    def fixed(self, number, width):
        self.value |= number << self.size
        self.size += width

    def variable(self, number, width=6):
        more = 1 << width - 1
        while number >= more:
            self.fixed(number % more | more, width)
            number //= more
        self.fixed(number, width)

    def align(self):
        self.size += -self.size % 32


def block(number, *items):
    """An item is a block, a record as a list that starts with its code, or a function that writes bits."""

    def write(outer, width=4):
        inner = Bits()
        for item in items:
            if callable(item):
                item(inner)
            else:
                inner.fixed(3, 4)
                for each in (item[0], len(item) - 1, *item[1:]):
                    inner.variable(each)
        inner.fixed(0, 4)
        inner.align()
        outer.fixed(1, width)
        outer.variable(number, 8)
        outer.variable(4, 4)
        outer.align()
        outer.fixed(inner.size // 32, 32)
        outer.fixed(inner.value, inner.size)

    return write


def module(*items):
    bits = Bits()
    block(8, [1, 1], *items)(bits, 2)
    return b"BC\xc0\xde" + bits.value.to_bytes(bits.size // 8, "little")
