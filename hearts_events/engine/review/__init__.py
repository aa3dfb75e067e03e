"""Grading moves, and playing them, by sampling deals that fit what a seat had seen.

Only `results` can be imported without loading the kernel.

    position, inference     the seat's view, less the cards that legal play shows a player to lack
    memory, clashes, pasts  a position from memory: refuse what clashes, and guess earlier tricks
    kernel/deals, tells     draw deals that fit, leaning the way that passes and cards tell
    kernel/playouts         play each choice out on the same deals, normally and for the moon
    kernel/moons            late in a hand, search the last four tricks with all hands open
    stakes                  turn each result into a chance of winning, scaled back to points
    search                  drop what is clearly worse, and draw more deals for the rest
    reasons, ideas/         explain a worse choice

What the engine knows is learned by three scripts in `tools/`, each from a fixed seed. The last two
need the first.

    python tools/train_habits.py 2000    kernel/habits.npz, in about 50 CPU minutes
    python tools/train_tells.py 800000   kernel/tells.npz, in 2
    python tools/fit_chances.py 350      the constants of game/chances.py, in 1
"""
