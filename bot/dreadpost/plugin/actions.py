"""Declares how a move appears on Discord. Its button, form, staleness and help follow from that."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, cast

from dreadpost.interactions.options import given
from dreadpost.interactions.request import Answer, Handler, Request, Submit
from dreadpost.messages.post import Ask, Button, Form, Pick, Post
from dreadpost.messages.posting import example
from dreadpost.messages.text import lines
from dreadpost.plugin.private_pages import onward
from dreadpost_rules.decide import require_game
from dreadpost_rules.game import V
from dreadpost_rules.model import OverLimit, Untimely
from dreadpost_rules.moves import Move
from dreadpost_rules.names import pick, split

Fields = list[Ask | Pick]
Typed = Mapping[str, str]


def prefilled(fields: Fields, typed: Typed) -> Fields:
    """Puts what was typed into a form. What has no place there is refused, so that nothing is lost in silence."""
    names = {field.name for field in fields}
    if lost := [name for name, text in typed.items() if text not in ("", "False") and name not in names]:
        raise OverLimit(f"The form for this has no room for “{lost[0]}”. Leave that out, or give every option with it.")
    return [_holding(field, typed[field.name]) if typed.get(field.name) else field for field in fields]


def _holding(field: Ask | Pick, text: str) -> Ask | Pick:
    if isinstance(field, Ask):
        return field._replace(default=text)
    offered = [(choice.value, choice.value) for choice in field.choices]
    wanted = [pick(item, offered, "choice here") for item in (split(text) if field.most > 1 else [text])]
    if len(wanted) > field.most:
        raise OverLimit(f"That names {len(wanted)}, and there is room for {field.most}. Leave some out.")
    return field._replace(choices=[choice._replace(chosen=choice.value in wanted) for choice in field.choices])


def as_options(request: Request) -> Typed:
    """A form's answers, as they would be typed into a command's options."""
    return {name: ", ".join(values) for name, values in request.answers.items()}


@dataclass(eq=False)
class Action(Generic[V]):
    """A move's button and form. A slash command's options and the form's fields go by the same names."""

    # Its game's actions, which it joins.
    among: "Actions[V]"
    move: Move[Any]
    # Or a whole button, if another handler answers it: a shared one, or a page among the plug-in's `verbs`.
    label: str | Button
    # With no fields, one press makes the move.
    form: Callable[[V], Fields] | None = None
    # A slash command that lacks one of these opens the form. A button always does.
    needs: Sequence[str] = ()
    _: KW_ONLY
    # The form's title, if that is not the label.
    heading: str = ""
    # For a form that depends on more than the view. It makes its own checks, or leaves it to `form` with None.
    opens: Callable[[Request, Typed], Answer | None] | None = None
    # For a form whose fields are not the command's options: how those fill it, and how it is read back as them.
    fill: Callable[[Fields, Typed], Fields] = prefilled
    read: Callable[[Request], Typed] = as_options
    # The field that the argument of its button or form fills.
    arg: str = ""
    # The prompt that its button goes stale with. Without one, the button always works.
    stale: Callable[[V], str] | None = None
    # Even making the move is a secret, so it is answered in private.
    private: bool | Callable[[V, Typed], bool] = False
    # The private page to show afterwards, in place of any other reply.
    then: Callable[[Request], Post] | None = None
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    # Why the move is not offered, where its command would only complain that the form was left blank.
    unavailable: Callable[[V], str] | None = None
    # For a second form of one move, or one that another button leads to.
    verb: str = ""
    # Whether its button is among a page's offers.
    listed: bool = True
    # For the guide: what to put in a post, and what that does.
    example: tuple[str, str] | None = None
    # Made from a private page, it turns that page into /next.
    advances: bool = True

    def __post_init__(self) -> None:
        self.verb = self.label.verb if isinstance(self.label, Button) else self.verb or self.move.name
        self.among.add(self)

    @property
    def title(self) -> str:
        return self.label.label if isinstance(self.label, Button) else self.label

    def button(self, prompt: str = "") -> Button:
        """For an event's post, which has the prompt of its moment and no view."""
        made = self.label if isinstance(self.label, Button) else Button(self.label, self.verb, style=self.style)
        return made._replace(prompt=prompt) if self.stale else made

    def prompt(self, view: V) -> str:
        return self.stale(view) if self.stale else ""

    def fresh_button(self, view: V) -> Button:
        return self.button(self.prompt(view))

    def run(self, request: Request, **options: object) -> Answer:
        """Answers a slash command."""
        typed = given(**options)
        return self.submit(request, typed) if all(map(typed.get, self.needs)) else self.ask(request, typed)

    def answer(self, request: Request) -> Answer:
        """Answers its button, and then its form."""
        carried = {self.arg: request.arg} if self.arg else {}
        if any(request.answers.values()) or request.submitted:
            return self.submit(request, {**self.read(request), **carried})
        return self.ask(request, carried)

    def submit(self, request: Request, typed: Typed) -> Submit:
        private = self.private if isinstance(self.private, bool) else self.private(self.view(request), typed)
        return Submit(self.move.make(typed), private, self.then)

    def ask(self, request: Request, typed: Typed) -> Answer:
        """Opens the form, with what has been typed in it. Whoever cannot make the move is told why by its command."""
        view = self.view(request)
        offered = not self.move.when or self.move.offered(view)
        if not offered and self.unavailable and (cause := self.unavailable(view)):
            raise Untimely(cause)
        if self.opens and (own := self.opens(request, typed)):
            return own
        fields = self.form(view) if self.form and offered else []
        if not fields:
            return self.submit(request, typed)
        request.require_write_access()
        return Form(self.heading or self.title, self.verb, self.fill(fields, typed), self.prompt(view))

    def view(self, request: Request) -> V:
        require_game(request.record.rules, self.among.game)
        return cast(V, request.view)


class Actions(Generic[V]):
    """One game's actions, under the name of its rules."""

    def __init__(self, game: str) -> None:
        self.game = game
        self._by_move: dict[str, list[Action[V]]] = {}

    def __iter__(self) -> Iterator[Action[V]]:
        return (action for actions in self._by_move.values() for action in actions)

    def add(self, action: Action[V]) -> None:
        self._by_move.setdefault(action.move.name, []).append(action)

    @property
    def verbs(self) -> dict[str, Handler]:
        """For the plug-in's `verbs`."""
        own = (action for action in self if isinstance(action.label, str))
        return {action.verb: onward(action.answer) if action.advances else action.answer for action in own}

    def offered(self, view: V, among: Iterable[Move[Any]] | None = None) -> list[Button]:
        """The buttons of the moves that this viewer is offered."""
        names = view.table.offers if among is None else [move.name for move in among if move.offered(view)]
        return [action.fresh_button(view) for name in names for action in self._by_move.get(name, ()) if action.listed]

    def examples(self) -> str:
        """For the plug-in's `guide`."""
        return lines(*(f"- {example(each.example[0])}: {each.example[1]}" for each in self if each.example))

    @property
    def topics(self) -> dict[str, str]:
        """For the plug-in's `topics`: every word that names a move in a post."""
        posted = (first for first, *_ in self._by_move.values() if first.move.words and not first.move.secret)
        rows = (f"- **{each.title}**: {', '.join(f'`{word}`' for word in each.move.words)}" for each in posted)
        return {"Words for moves in a post": lines("Begin a post's double brackets with one of these.", *rows)}
