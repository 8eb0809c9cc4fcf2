"""Times the export of a 5,000-move game, and the check of its dice.

python -m tests.bench.export
"""

import time

from bot.export.files import export
from bot.export.verify import verify
from tests.bot.export.saga import saga


def main():
    record, rows = saga(5000)
    print(f"{len(rows):,} moves, {record.state.day} days")
    for round_ in range(4):
        start = time.process_time()
        files = [upload for post in export(record, rows, 2, 10 * 2**20) for upload in post.uploads]
        sizes = ", ".join(f"{file.name} {len(file.content) / 1e6:.1f} MB" for file in files)
        print(f"{'export' if round_ else 'first export'}: {time.process_time() - start:.2f} s of CPU; {sizes}")
    start = time.process_time()
    faults, notes = verify([file.content for file in files if file.name.endswith(".json")])
    print(f"verify: {time.process_time() - start:.2f} s, {len(faults)} faults. {notes[0]}")


if __name__ == "__main__":
    main()
