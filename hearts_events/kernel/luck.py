"""Random numbers that are a pure function of a seed, so that every option meets the same ones."""

from hearts_events.kernel.compiling import inner

_BITS = (1 << 63) - 1


@inner
def mixed(seed: int, step: int) -> int:
    """63 well-stirred bits, in the manner of SplitMix."""
    bits = (seed + (step + 1) * 0x1E3779B97F4A7C15) & _BITS
    bits = ((bits ^ bits >> 30) * 0x3F58476D1CE4E5B9) & _BITS
    bits = ((bits ^ bits >> 27) * 0x14D049BB133111EB) & _BITS
    return bits ^ bits >> 31


@inner
def below(limit: int, bits: int) -> int:
    return (bits >> 31) * limit >> 32
