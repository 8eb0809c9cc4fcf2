"""/fix, the menus on a post, and the buttons under a move that was not made."""

from functools import partial

from discord import app_commands

from dreadpost.interactions.options import Line, Text
from dreadpost.interactions.request import Answer, Request
from dreadpost.plugin.cog import Cog, slash
from dreadpost.plugin.interface import plugin_of
from dreadpost.posts import editing, listener, playing, questions, retrying


class PostsCog(Cog):
    menus = {
        "Add to the story": editing.add_to_story,
        "Edit my post": editing.edit_message,
        "Delete my post": editing.delete_message,
        "Who wrote this?": editing.who_wrote,
        "Play this post": retrying.play_message,
    }
    verbs = {
        "rename": lambda request: plugin_of(request).rename(request.text("name")),
        "reword": lambda request: editing.edit_order(request, request.text("text"), delete=False),
        "edit": editing.edit,
        "edit which": editing.edit_which,
        "unsay": editing.delete,
        "unsay which": editing.delete_which,
        listener.CLAIM: retrying.claim,
        playing.MEND: retrying.correct,
        playing.CHOOSE: retrying.choose,
        playing.CONFIRM: retrying.confirm,
        questions.MEANT: retrying.make_meant,
        questions.CANCEL: partial(retrying.make_no_move, keeping=True),
        questions.LEAVE_OUT: partial(retrying.make_no_move, keeping=False),
    }

    @slash("fix", "Mend a typo in your latest post or narration, or in your character's name")
    @app_commands.describe(
        text="All of the text, as it should read. Leave it out to edit it in a box",
        name="Your character's name, as it should read",
        delete="Delete that text instead. Any dice stand",
    )
    async def fix(self, request: Request, text: Text = "", name: Line = "", delete: bool = False) -> Answer:
        return await editing.fix_latest(request, text, name, delete)
