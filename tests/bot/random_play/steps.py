"""What can happen at a table. Each step takes its own seeded `random`, and tells the model what it expects."""

import re

from dreadpost.engine.moves import Submission
from dreadpost_rules.model import DAY, MINUTE
from dreadpost_rules.slasher.posted import words_for
from tests.bot.games.zombie.party import TRAITS
from tests.bot.random_play import texts
from tests.bot.random_play.model import WORD, Fate
from tests.bot.server import labels, text_of

WEIGHTS = {}


def step(weight):
    def register(function):
        WEIGHTS[function] = weight
        return function

    return register


def compose(table, random, post, kinds=texts.ANY):
    """The text of a message, with a new word in each of its parts."""

    def part(found):
        if found[1] == "m":
            return _move(table, random, post)
        fate = {"a": Fate.GONE, "b": Fate.OPEN if post.seat else Fate.GONE}.get(found[1], post.fate)
        word = table.model.word(post, fate)
        post.prose += [word] * (found[1] in "sd")
        post.doubted += [word] * (found[1] == "d")
        return word

    template = random.choice(kind := random.choice(kinds))
    # Only somebody who could make the move is asked whether they meant it.
    could_play = post.game is table.game and post.seat and post.seat == table.seat(post.writer)
    post.needs_reply = "[[" in template and table.phase != "closed" and (could_play or kind is not texts.DOUBTFUL)
    return re.sub(r"\{(\w)\}", part, template)


def _move(table, random, post):
    advice = _advice(table, post.seat) if table.kind == "slasher" else None
    move = (advice and not advice.private and words_for(advice.filled())) or random.choice(texts.GAME_MOVES[table.kind])
    if table.kind == "slasher":
        post.voices |= {"The slasher"} if "The narrator" in post.voices else set()
        post.voices |= texts.VOICES.get(move.split()[0], set())
    return move


def _advice(table, seat):
    return table.record.rules.advise(table.record.view(seat)) if seat and table.phase == "playing" else None


def _writer(table, random):
    """Mostly somebody at the table."""
    return random.choice(table.people if random.random() < 0.15 else table.seated)


def _is_in_play(table, post):
    return post.game is table.game and table.phase == "playing" and post.seat and post.seat == table.seat(post.writer)


def _standing(table, random, *senders, here=False):
    """Mostly a recent post."""
    posts = [post for post in table.model.standing if post.sender in senders and (post.game is table.game or not here)]
    return random.choice(posts[-random.choice([2, 6, 99]) :]) if posts else None


@step(24)
async def post(table, random, person=None):
    new = table.new_post(person or _writer(table, random))
    text = compose(table, random, new)
    await table.send(new, text)


@step(2)
async def post_in_another_way(table, random):
    """As the file that Discord makes of a long text, or as a forward."""
    new = table.new_post(random.choice(table.seated))
    text, member = compose(table, random, new, texts.IN_CHARACTER), new.writer.member
    if random.random() < 0.5:
        table.log.append(f"{new.writer.name} posts a file that ends {text!r}")
        file = ("Rain falls. " * 200 + "\n" + text).encode()
        message = await member.send(table.channel, "", attachments=[("message.txt", file)])
    else:
        table.log.append(f"{new.writer.name} forwards {text!r}")
        message = await member.forward(await member.send(table.elsewhere, text), table.channel)
    new.sender = "client"
    await table.posted(new, text, message)


@step(1)
async def post_with_chat_off(table, random):
    if table.phase != "playing":
        return
    await table.decide("game settings", chat=False)
    new = table.new_post(random.choice(table.seated))
    new.fate = Fate.GONE
    await table.send(new, compose(table, random, new, [texts.MOVES]))
    await table.decide("game settings", chat=True)
    # A player is told only once that chat is off, until a post is read with it on.
    await post(table, random, new.writer)


@step(9)
async def proxied_post(table, random):
    new = table.new_post(_writer(table, random))
    if not (table.online or _is_known_by_name(table, new.writer)):
        # Nobody can tell whose it is until somebody says.
        new.fate = Fate.OPEN if new.seat else Fate.GONE
    text = compose(table, random, new, [*texts.IN_CHARACTER, texts.ASIDES])
    new.needs_reply = new.needs_reply and new.fate is Fate.TOLD
    await table.send(new, _tagged(table, random, new.writer, text), to_be_copied=True)
    quoted = texts.REPLY.format(table.model.word(table.new_post(table.host), Fate.GONE))
    await _swap(table, random, new, text, quoted if random.random() < 0.2 else "")


def _is_known_by_name(table, person):
    theirs = (post for post in table.model.standing if post.writer is person and post.game is table.game)
    return any(post.sender == "proxy" and table.model.told(post) for post in theirs)


def _tagged(table, random, person, text):
    if person not in table.tags:
        table.tags[person] = random.choice(texts.TAGS), table.model.word(table.new_post(person), Fate.STRUCK)
    tag, word = table.tags[person]
    return tag.format(text, word)


@step(2)
async def proxy_later(table, random):
    """A post is edited to have a tag, with or without new words."""
    if (old := _standing(table, random, "player", here=True)) and old.is_unchanged and table.model.told(old):
        text = _reworded(table, random, old, [texts.STORY]) if random.random() < 0.5 else old.text
        await table.edit(old, _tagged(table, random, old.writer, text))
        await table.server.wait(1)
        await _swap(table, random, old, text)


@step(2)
async def proxy_again(table, random):
    """As by `pk;reproxy`, which sends the new copy first."""
    if (old := _standing(table, random, "proxy", here=True)) and old.is_unchanged and table.model.told(old):
        await table.copy(old, old.text)
        await table.delete(old.ids[-2])


async def _swap(table, random, post, text, heading=""):
    """A proxy sends its copy and deletes the last message, which the bot can hear in either order."""
    old = post.ids[-1]
    if random.random() < 0.5:
        await table.copy(post, text, heading)
        await table.delete(old)
    else:
        await table.delete(old)
        await table.copy(post, text, heading)


@step(8)
async def edit(table, random):
    if old := _standing(table, random, "player", "proxy"):
        await table.edit(old, _reworded(table, random, old))


def _reworded(table, random, old, kinds=(*texts.IN_CHARACTER, texts.ASIDES)):
    model = table.model
    # Prose that comes to a message only when its writer or its game has moved on may be left out.
    if old.seat and not model.told(old) and not (_is_in_play(table, old) and old.fate is Fate.TOLD):
        old.fate = Fate.OPEN
    model.drop(old)
    table.note_voice(old)
    text = compose(table, random, old, kinds)
    # After an outage, only the messages that were part of a game are looked at again.
    old.needs_reply = old.needs_reply and (table.online or old.fate is Fate.TOLD)
    return text


@step(3)
async def mend_typo(table, random):
    """One word changes, and the brackets do not."""
    model, old = table.model, _standing(table, random, "player", "proxy")
    if old and old.is_unchanged and (told := model.told(old)):
        model.fates[told[0]] = Fate.GONE
        old.words.remove(told[0])
        await table.edit(old, old.text.replace(told[0], model.word(old, Fate.TOLD)))


@step(2)
async def ask_again(table, random):
    """A post that is in the story is asked for by its menu, and must not be there twice."""
    old = _standing(table, random, "player", "proxy", here=True)
    if old and old.is_unchanged and table.model.told(old):
        table.note_voice(old)
        await table.menu(old.writer, random.choice(["Play this post", "Add to the story"]), old)


@step(1.5)
async def delete_by_menu(table, random):
    if old := _standing(table, random, "player", "proxy", "bot"):
        asked = await table.menu(old.writer, "Delete my post", old)
        if "Confirm" in asked.labels:
            await _confirm_deletion(table, old, asked)
        assert not table.model.told(old), asked


async def _confirm_deletion(table, old, asked):
    await table.click(old.writer, "Confirm", asked)
    table.model.change(old, [Fate.TOLD], Fate.GONE)
    shown = {each.id for each in table.channel.history()}
    table.model.standing = [post for post in table.model.standing if post is not old or post.ids[-1] in shown]


@step(6)
async def delete(table, random):
    if old := _standing(table, random, "player", "client", "proxy", "bot"):
        table.model.standing.remove(old)
        table.model.drop(old)
        await table.delete(old.ids[-1])


@step(4)
async def say(table, random, person=None):
    if table.phase == "playing":
        new = table.new_post(person or random.choice(table.seated))
        text = compose(table, random, new, [texts.SAID])
        said = await table.command(new.writer, "say", text=text)
        told = table.model.told(new)
        new.ids = [each.id for each in table.channel.history() if told and told[0] in text_of(each)]
        if new.ids:
            new.sender, new.needs_reply = "bot", False
            table.model.standing.append(new)
        elif said.private and told and told[0] in said:
            # Its move was refused, and the text handed back.
            table.model.drop(new)


@step(2)
async def roll(table, random):
    """With a narration, which the bot posts with the dice."""
    new = table.new_post(random.choice(table.seated))
    if table.kind == "zombie" and table.phase == "playing":
        await table.command(new.writer, "tag", what=random.choice(TRAITS.split(", ")), against="Winter")
        said = await table.command(new.writer, "roll", narration=f"I dig for {table.model.word(new, Fate.GONE)}.")
        if not said.private:
            table.model.change(new, [Fate.GONE], Fate.TOLD)
            new.ids, new.sender = [said.message.id], "bot"
            table.model.standing.append(new)


@step(3)
async def fix(table, random):
    """The bot says which text it has changed, and that must be its user's."""
    person = random.choice(table.seated)
    if random.random() < 0.5 and table.phase == "playing":
        await say(table, random, person)
    new = table.new_post(person)
    word = table.model.word(new, Fate.GONE)
    said = await table.command(person, "fix", text=f"I meant the {word}.")
    if "Mended" in said:
        _mended(table, person, said, word)


@step(1)
async def fix_by_deleting(table, random):
    person = random.choice(table.seated)
    asked = await person.slash("fix", delete=True)
    if "Confirm" in asked.labels and (words := WORD.findall(asked.text)):
        old = table.model.posts[words[0]]
        assert old.writer is person, f"{person.name} would delete {words}"
        await _confirm_deletion(table, old, asked)


@step(0.5)
async def fix_name(table, random):
    await table.command(random.choice(table.seated), "fix", name=random.choice(["Mara", "Odo", "Pia"]))


def _mended(table, person, said, word):
    model = table.model
    if not (replaced := WORD.findall(said.text)):
        # A narration that came with advice.
        model.fates[word] = Fate.OPEN
        return
    old = model.posts[replaced[0]]
    assert old.writer is person, f"{person.name} changed {replaced}"
    fate = Fate.TOLD if model.told(old) else Fate.OPEN
    model.change(old, [Fate.TOLD], Fate.GONE)
    model.fates |= dict.fromkeys(replaced, Fate.GONE) | {word: fate}
    model.posts[word] = old
    old.words.append(word)


@step(2)
async def edit_by_menu(table, random):
    if old := _standing(table, random, "player", "proxy", "bot", here=True):
        form = await table.menu(old.writer, "Edit my post", old)
        assert form.form or not table.model.told(old), form
        if form.form:
            word = table.model.word(table.new_post(old.writer), Fate.GONE)
            table.log.append(f"and submits {word}")
            _mended(table, old.writer, await old.writer.submit(form, text=f"Rather the {word}."), word)


@step(7)
async def answer(table, random):
    """Presses a button under a recent post: a question's, an offer's or a mistake's."""
    open_ = [
        (post, reply, label)
        for reply in table.channel.history()
        for post in table.model.standing
        if reply.reference and reply.reference.message_id in post.ids
        for label in labels(reply)
        if label in texts.ANSWERS
    ]
    if not open_:
        return
    old, reply, label = random.choice(open_[-5:])
    table.note_voice(old)
    said = await table.click(old.writer, label, reply)
    if said.form:
        table.log.append(f"and submits {(move := _move(table, random, old))}")
        await old.writer.submit(said, move=move)
    if label == "It is mine" and _is_in_play(table, old) and old not in table.game.vetoed:
        table.model.fates |= {word: Fate.TOLD for word in old.prose if table.model.fates[word] is Fate.OPEN}
    if label == "Leave it out" and reply.id not in [each.id for each in table.channel.history() if labels(each)]:
        table.model.fates |= dict.fromkeys(old.doubted, Fate.GONE)
        old.words = [word for word in old.words if word not in old.doubted]


@step(6)
async def follow_advice(table, random):
    """Moves the game on, so that later days, conflicts and endings are reached."""
    for _ in range(random.randint(1, 6)):
        record = table.record
        awaited = [seat for wait in record.view(None).table.waits for seat in wait.seats]
        advised = [(seat, advice) for seat in awaited if (advice := _advice(table, seat)) and advice.command]
        if not advised:
            return
        seat, advice = random.choice(advised)
        table.log.append(f"seat {seat} makes {advice.filled()!r}")
        await table.server.play(
            Submission(record.id, advice.filled(), record.seats[seat], None, table.channel.id, confirmed=True)
        )
        await table.look()


@step(2)
async def change_turns(table, random):
    if table.kind == "any":
        players = [table.record.rules.players(table.record.state).get(table.seat(each)) for each in table.seated]
        order = {"order": ", ".join([*filter(None, players), "Ogre"])}
        how = random.choice(["fixed", "fixed", "rounds", "free"])
        await table.command(table.host, "table turns", how=how, **order if how == "fixed" else {})


@step(5)
async def undo(table, random):
    for _ in range(random.randint(1, 3)):
        await table.decide("game undo")
    # It may have taken back the answer to a veto.
    for old in table.game.vetoed:
        table.model.change(old, [Fate.STRUCK], Fate.OPEN)


@step(4)
async def veto(table, random):
    """A roll is vetoed, and its maker's next post takes the place of its narration."""
    if table.kind != "zombie" or table.phase != "playing":
        return
    old = table.new_post(random.choice(table.seated))
    if table.record.state.action_of(old.seat):
        return
    await table.send(old, compose(table, random, old, [texts.TO_BE_VETOED]))
    await table.decide("gm veto", survivor=table.record.rules.players(table.record.state).get(old.seat, "Nobody"))
    if not ((roll := table.record.state.action_of(old.seat)) and roll.vetoed):
        return
    table.game.vetoed.append(old)
    if random.random() < 0.3:
        async with table.outage():
            pass
    new = table.new_post(old.writer)
    await table.send(new, compose(table, random, new, [texts.STORY, texts.AGAIN]))
    table.model.change(old, [Fate.TOLD], Fate.STRUCK)
    old.fate = Fate.OPEN


@step(1.5)
async def substitute(table, random):
    players, free = [each for each in table.guests if table.seat(each)], [e for e in table.guests if not table.seat(e)]
    if players and free:
        await table.decide("game replace", player=random.choice(players), substitute=random.choice(free))


@step(1)
async def join(table, random):
    await table.command(table.host, "game settings", joining="open")
    await table.join(random.choice(table.guests))


@step(1.5)
async def erase(table, random):
    person = random.choice(table.guests)
    await table.command(person, "privacy", action="erase")
    table.model.erase(person)
    table.tags.pop(person, None)


@step(3)
async def wait(table, random):
    await table.wait(random.choice([5, 45, 11 * MINUTE, DAY + MINUTE]))


@step(3)
async def restart(table, random):
    async with table.outage():
        for _ in range(random.randint(0, 3)):
            await table.server.wait(1)
            await random.choice([post, post, proxied_post, proxied_post, edit, delete])(table, random)


@step(1)
async def play_to_the_end(table, random):
    for _ in range(20):
        if table.phase == "playing" and table.kind != "any":
            await follow_advice(table, random)


@step(2)
async def epilogue(table, random):
    if table.phase not in ("over", "closed"):
        return
    person = random.choice(table.seated)
    seat = table.seat(person)
    first = seat not in table.game.written_after_the_end and not table.record.state.table.is_gm(seat)
    new = table.new_post(person)
    text = f"I sail to {table.model.word(new, Fate.TOLD)}."
    if first:
        await table.send(new, text + random.choice(["", " [[epilogue]]"]))
    else:
        await table.command(person, "epilogue", text=text)


@step(2)
async def next_game(table, random):
    """With a few steps after the end, and a few in the lobby."""
    await table.decide("game end")
    if table.phase != "closed":
        return
    for _ in range(random.randint(0, 2)):
        await random.choice([post, epilogue])(table, random)
    await start(table, random, random.choice(list(texts.GAME_MOVES)))


async def start(table, random, kind):
    await table.open_game(kind, random.choice(["manual", "24h"]))
    if random.random() < 0.3:
        await post(table, random)
    await table.command(table.host, "game start")
    await table.look()
    assert table.phase == "playing"
