"""Times reading, throwing and showing a roll, beside the d20 package.

uv pip install --target .venv/d20 d20 && PYTHONPATH=.venv/d20 python -m tests.bench.dice
"""

import secrets
import statistics
import time

import d20

from dreadpost_rules.dice.free import roll

# Each in our spelling and in d20's. The bonus makes a text that neither cache has seen.
COMMON = [
    ("1d20+{}", "1d20+{}"),
    ("2d6+{}", "2d6+{}"),
    ("8d6+{}", "8d6+{}"),
    ("4d6kh3+{}", "4d6kh3+{}"),
    ("2d20kl1+{}", "2d20kl1+{}"),
    ("1d8+2d6+{}", "1d8+2d6+{}"),
    ("(1d4+{})*2", "(1d4+{})*2"),
    ("3d6e6+{}", "3d6e6+{}"),
    ("2d6ro<=2+{}", "2d6ro<3+{}"),
    ("2d6[fire]+{}", "2d6[fire]+{}"),
    ("1d20+{} to hit", "1d20+{} to hit"),
]
ROLLS, ROUNDS = 500, 9


def ours(text):
    return roll(text, secrets.randbelow).shown


def theirs(text):
    # Comments turn d20's cache off, so it is allowed them only where there is one.
    return str(d20.roll(text, allow_comments=" " in text))


def microseconds(roller, pattern, bonuses):
    texts = [pattern.format(bonus) for bonus in bonuses]
    start = time.process_time()
    for text in texts:
        roller(text)
    return (time.process_time() - start) / len(texts) * 1e6


def main():
    print(f"{'':16}{'first seen: ours, d20, ratio':>30}{'repeated: ours, d20, ratio':>30}")
    for our_pattern, their_pattern in COMMON:
        row = f"{our_pattern.format('N'):16}"
        for fresh in (True, False):
            rounds = [range(n * ROLLS, (n + 1) * ROLLS) if fresh else [5] * ROLLS for n in range(ROUNDS)]
            times = [(microseconds(ours, our_pattern, b), microseconds(theirs, their_pattern, b)) for b in rounds]
            we, they = map(statistics.median, zip(*times, strict=True))
            row += f"{we:11.1f} µs{they:7.1f} µs{we / they:6.2f}"
        print(row)


if __name__ == "__main__":
    main()
