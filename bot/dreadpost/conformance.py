"""Checks any game against what the bot expects of it, by seeded random play.

def test_my_game_conforms():
    check(MyGame())
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from pydantic import ValidationError

from dreadpost.cogs import shared_verbs
from dreadpost.messages.post import Post
from dreadpost.messages.telling import story, tell
from dreadpost.plugin.interface import GamePlugin, Setup
from dreadpost.plugin.random_moves import random_command, words_in
from dreadpost.plugin.testing import HOST, OfflineGame, Tried
from dreadpost.store.states import read_state, write_state
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Command, Context, Event, Rules
from dreadpost_rules.model import KINDS, Refused, Seat, Unconfirmed
from dreadpost_rules.personal import texts, unmarked
from dreadpost_rules.table import clock, lobby, presence, seats, talk, withdrawal
from dreadpost_rules.table.erasure import Eraser, Turn
from dreadpost_rules.table.undo import Undo, hear_again, last_step

NAMES = ("Quillon", "Xanthe", "Ozias", "Yevgenia", "Zadok", "Ulrike", "Vashti", "Wendeline")


class Nonconforming(AssertionError):
    """Its message begins with one of: storage, stall, secrecy, dice, advice, undo, substitution, erasure and words."""


def check(
    plugin: GamePlugin[Any],
    options: Mapping[str, str] = {},
    *,
    players: int = 4,
    seeds: Iterable[int] = range(3),
    moves: int = 60,
    brackets: Sequence[str] = (),
) -> None:
    """`options` are those of /game new. The game's rules need `ready_made`, and are played further with `advise`.

    `brackets` are moves as a post would have them, which are tried two to a post.
    """
    events = [kind for kind in KINDS.values() if kind.family == plugin.rules.name and issubclass(kind, Event)]
    mute = [kind.kind for kind in events if tell.dispatch(kind) is tell.dispatch(Event)]
    _require(not mute, f"words: there are none for {mute}")
    bare = [field for model in (plugin.rules.state, *events) for field in unmarked(model)]
    _require(not bare, f"erasure: these text fields have no mark from dreadpost_rules.personal: {bare}")
    for seed in seeds:
        trial = _Trial(plugin, seed, brackets)
        try:
            trial.play(Setup(None, plugin.usual_pace(options), options), players, moves)
        except Nonconforming as fault:
            fault.add_note(f"Seed {seed}, move {trial.game.moves}.")
            raise


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconforming(fault)


@contextmanager
def _surviving(what: str) -> Iterator[None]:
    try:
        yield
    except Nonconforming:
        raise
    except Exception as error:
        raise Nonconforming(f"{what}: {error!r}") from error


class _OtherSecrets(Dice):
    """The same public dice, with every secret one a face higher."""

    def roll(self, occasion: str, number: int, sides: int, *, secret: bool = False, **rest: Any) -> tuple[int, ...]:
        faces = super().roll(occasion, number, sides, secret=secret, **rest)
        return tuple(face % sides + 1 for face in faces) if secret else faces


class _Trial:
    def __init__(self, plugin: GamePlugin[Any], seed: int, brackets: Sequence[str]) -> None:
        self.brackets = brackets
        self.plugin, self.rules, self.seed, self.random = plugin, plugin.rules, seed, Random(seed)
        self.game = OfflineGame(plugin.rules, str(seed).encode())
        self.journal: list[Turn] = []
        self.seats: list[Seat] = []
        # All that the random moves have typed.
        self.typed: set[str] = set()

    def play(self, setup: Setup, players: int, moves: int) -> None:
        game, opening = self.game, self.plugin.opening(setup)
        self.move(HOST, opening)
        self.seats = list(range(HOST, HOST + players + game.state.table.has_gm))
        for seat, name in zip(self.seats[-players:], NAMES, strict=False):
            self.move(seat, self.rules.ready_made(name))
        self.move(HOST, lobby.Start())
        own = [kind for kind in KINDS.values() if kind.family == self.rules.name and issubclass(kind, Command)]
        kinds = [kind for kind in own if kind is not type(opening)]
        # Early in every other game, since a short one would be over first.
        substitution, erasure = self.random.sample(range(moves if self.seed % 2 else moves // 4), 2)
        for turn in range(moves):
            if game.state.table.phase != "playing":
                break
            self.require_way_on()
            self.try_a_post(turn)
            luck = self.random.random()
            if turn == substitution:
                self.substitute()
            elif turn == erasure:
                self.erase()
            elif luck < 0.15:
                self.let_time_pass()
            elif luck < 0.45 or not self.take_advice():
                self.blunder(kinds)
        if game.state.table.phase == "over":
            self.erase()

    def move(self, actor: Seat | None, command: Command, tried: Tried | None = None) -> None:
        game = self.game
        tried = tried or game.attempt(actor, command)
        with _surviving("storage"):
            stored = read_state(self.rules, write_state(self.rules, tried.state))
            _require(self.views(stored) == self.views(tried.state), "storage: a view differs once it has been stored")
            same = [Event.unpack(event.packed()).packed() == event.packed() for event in tried.events]
            _require(all(same), "storage: an event differs once it has been stored")
        self.require_secrecy(actor, command, tried)
        before = self.views(game.state)
        events = game.keep(tried)
        self.journal.append(Turn(game.moves, game.now, actor, command.packed(), [event.packed() for event in events]))
        self.require_words(events)
        if tried.slot is not None and actor is not None:
            self.require_undo(before)

    def views(self, state: Any) -> dict[Seat | None, str]:
        """Less the table's part, whose clock and votes are not the game's."""
        views = {seat: self.rules.view(state, self.rules.viewer(state, seat)) for seat in (None, *self.seats)}
        return {seat: repr(view).replace(repr(view.table), "") for seat, view in views.items()}

    def take_advice(self) -> bool:
        for seat in self.random.sample(self.seats, len(self.seats)):
            if advice := self.rules.advise(self.game.view(seat)):
                _require(advice == self.rules.advise(self.game.view(seat)), "advice: it varies for the same view")
                with _surviving(f"advice: “{advice.what}” failed"):
                    self.require_unseen_dice(seat, advice.filled())
                    tried = self.game.attempt(seat, advice.filled(), room=self.rules.plays_in(self.game.state, seat))
                self.move(seat, advice.filled(), tried)
                return True
        return False

    def blunder(self, kinds: list[type[Command]]) -> None:
        """Makes the first of some random moves that the rules take."""
        seat = self.random.choice(self.seats)
        # A place that is named "Ann: Fleeing" would be the table's, and outlast her erasure.
        seen = {word for word in words_in(self.game.view(seat)) if word in NAMES or not any(n in word for n in NAMES)}
        words = ["1", *sorted(seen)]
        for kind in self.random.sample(kinds, len(kinds)):
            try:
                command = random_command(kind, words, f"Prose {self.game.moves} by seat {seat}.", self.random)
                self.require_unseen_dice(seat, command)
                tried = self.game.attempt(seat, command, room=self.rules.plays_in(self.game.state, seat))
            except (Refused, ValidationError, LookupError, ValueError):
                # No button or form would have sent the last two, and the writer throws such a move away.
                continue
            if not any(event.final for event in tried.events):
                self.typed.update(text for text, _, _ in texts(command.packed(), kind))
                return self.move(seat, command, tried)
        return None

    def try_a_post(self, turn: int) -> None:
        """It is not kept, and leaves the random play as it would have been."""
        if self.brackets:
            random = Random(f"{self.seed} {turn}")
            post = talk.HearPost(message=1, text="I try.", moves=random.choices(self.brackets, k=2))
            self.require_unseen_dice(random.choice(self.seats), post)

    def require_unseen_dice(self, seat: Seat, command: Command) -> None:
        """A move that is refused or asked about spends no die, so it must fare the same under another seed."""
        game = self.game

        def objection(dice: Dice, *, confirmed: bool) -> Refused | Unconfirmed | None:
            try:
                game.attempt(seat, command, dice, room=self.rules.plays_in(game.state, seat), confirmed=confirmed)
            except (Refused, Unconfirmed) as raised:
                return raised
            return None

        for confirmed in (False, True):
            ours = objection(dice := game.dice(), confirmed=confirmed)
            if dice.thrown:
                theirs = objection(Dice(f"other {game.moves}".encode(), 7), confirmed=confirmed)
                _require(repr(ours) == repr(theirs), f"dice: {command.kind} gets {ours!r} or {theirs!r}, by the seed")
            if not isinstance(ours, Unconfirmed):
                return

    def let_time_pass(self) -> None:
        game = self.game
        if (due := clock.next_tick(game.state.table)) is not None:
            game.now = max(game.now, due)
            ending = {prompt for prompt, deadline in game.state.table.deadlines.items() if deadline.due <= game.now}
            with _surviving("stall"):
                tried = game.attempt(None, clock.Tick())
            self.move(None, clock.Tick(), tried)
            left = {wait.prompt for wait in self.rules.waits(game.state)} & ending
            _require(game.state.table.phase != "playing" or not left, f"stall: time is up, and {left} is still awaited")

    def require_way_on(self) -> None:
        table = self.game.view().table
        _require(table.has_gm or self.rules.waits(self.game.state), "stall: the game is waiting for nothing")
        if type(self.rules).advise is not Rules.advise:
            binding = {wait.prompt for wait in self.rules.waits(self.game.state) if wait.binding}
            for seat in {seat for wait in table.waits if wait.prompt in binding for seat in wait.seats}:
                _require(self.rules.advise(self.game.view(seat)), f"advice: seat {seat} is awaited, and gets none")

    def require_secrecy(self, actor: Seat | None, command: Command, tried: Tried) -> None:
        """Whoever is shown the same events must have the same view, whatever was chosen or rolled in secret."""
        game, others = self.game, []
        if any(throw.secret for throw in tried.thrown):
            others.append(game.attempt(actor, command, _OtherSecrets(game.seed, 7), room=None))
        secret = any(event.to.secret for event in tried.events) and not isinstance(command, presence.ShowsOnBoard)
        for field, value in command if secret else ():
            if isinstance(value, int | str):
                other = f"{value}!" if isinstance(value, str) else not value if isinstance(value, bool) else value + 1
                with suppress(Refused, LookupError, ValueError):
                    others.append(game.attempt(actor, command.model_validate(dict(command) | {field: other})))
        views = self.views(tried.state) if others else {}
        for rival in others:
            for seat, view in self.views(rival.state).items():
                viewer = self.rules.viewer(tried.state, seat)
                seen = [[event.packed() for event in each.events if viewer.sees(event.to)] for each in (tried, rival)]
                leaks = seen[0] == seen[1] and view != views[seat] and not viewer.gm and (seat is None or seat != actor)
                _require(not leaks, f"secrecy: seat {seat}'s view shows what {command.kind} kept from them")

    def require_words(self, events: list[Event]) -> None:
        plugin, seat = self.plugin, self.random.choice([None, *self.seats])
        with _surviving("words"):
            view = self.game.view(seat)
            posts: list[Post] = [*story(events), plugin.board(view), plugin.sheet(view, seat), plugin.guide(view)]
        verbs = {each.verb for post in posts for controls in (post.buttons, post.menus) for each in controls}
        _require(not (dead := verbs - {*shared_verbs(), *plugin.verbs}), f"words: nothing answers the buttons {dead}")

    def require_undo(self, before: dict[Seat | None, str]) -> None:
        game, step = self.game, last_step(self.game.state.table)
        if step and step.move == game.moves and not all(to.secret for to, _ in step.seen):
            with _surviving("undo"):
                state, earlier = game.attempt(HOST, _Granted(move=step.move)).state, game.recall(step.slot)
                self.rules.rewound(earlier)
            # Whoever came back or posted by that move still has, and a view may follow from who is here.
            earlier.table = state.table
            hear_again(earlier, step.move, Context(self.rules, HOST, game.now, game.dice()))
            _require(self.views(state) in (before, self.views(earlier)), "undo: the game is not as it was")

    def substitute(self) -> None:
        players = self.rules.players(self.game.state)
        replace = seats.Replace(seat=(seat := self.random.choice(list(players))), guest=max(self.seats) + 1)
        self.game.state.table.standing[replace.guest] = "invited"
        with _surviving("substitution"):
            self.move(seat, replace)
        _require(self.rules.players(self.game.state) == players, "substitution: the characters have changed")

    def erase(self) -> None:
        game, players = self.game, self.rules.players(self.game.state)
        taken = {turn.actor for turn in self.journal if turn.command["kind"] == seats.Replace.kind}
        seat = max(players.keys() - taken, default=None)
        if seat is None:
            return
        with _surviving("erasure"):
            self.move(None, withdrawal.Withdraw(guest=seat))
            others = [name for other, name in players.items() if other != seat]
            eraser = Eraser(self.journal, seat, others, self.rules.mechanics(game.state))
            state = eraser.state(game.state)
            events = [event for turn in eraser.turns() for event in turn.events]
            game.state = self.rules.state.model_validate(state)
            self.require_words([Event.unpack(event) for event in events])
        self.seats.remove(seat)
        stored = [
            *texts(state, self.rules.state),
            *(each for event in events for each in texts(event, KINDS[event["kind"]])),
        ]
        for text, mark, _ in stored:
            # Other people's own words may go on naming them.
            named = players[seat] in NAMES and players[seat] in text and not (mark and mark.kind in ("prose", "label"))
            named = named and not (mark and mark.kind == "impersonal" and text in self.typed)
            _require(not named and f"by seat {seat}." not in text, f"erasure: “{text}” is still stored")


class _Granted(Undo, kind=None):
    def authorised(self, state: Any, ctx: Any) -> bool:
        return True
