"""Random numbers that are a pure function of a seed, so that every option meets the same ones."""

from numpy import int64, uint64

from hearts_events.kernel.compiling import inner


@inner
def mixed(seed: int, step: int) -> int:
    """63 well-stirred bits, by SplitMix. Unsigned, as signed numbers may not overflow."""
    bits = uint64(seed) + uint64(step + 1) * uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> uint64(27)) * uint64(0x94D049BB133111EB)
    return int(int64((bits ^ bits >> uint64(31)) >> uint64(1)))


@inner
def below(limit: int, bits: int) -> int:
    return (bits >> 31) * limit >> 32
