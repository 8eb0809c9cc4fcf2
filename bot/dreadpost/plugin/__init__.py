"""All that a game may import of the bot, beside `dreadpost.pictures`. docs/writing-a-game.md is the guide."""

from dreadpost.dice.chart import odds_post
from dreadpost.interactions import permissions, places
from dreadpost.interactions.attachments import download, sheet_text
from dreadpost.interactions.options import Line, Text, given, needed
from dreadpost.interactions.places import GameChannel
from dreadpost.interactions.request import Answer, Handler, Request, Submit
from dreadpost.messages import board
from dreadpost.messages.board import END, EPILOGUE, JOIN, MY_SHEET, SAY
from dreadpost.messages.calls import WHAT_NOW as NEXT
from dreadpost.messages.desk_words import GIVE, GM_PAGE
from dreadpost.messages.post import (
    AMBER,
    BLOOD,
    BONE,
    BRUISE,
    ICE,
    MOSS,
    NIGHT,
    Ask,
    Button,
    Choice,
    Form,
    Menu,
    Pick,
    Picture,
    Post,
    Upload,
    chosen_first,
    named,
)
from dreadpost.messages.retelling import Headline, headlines, leave_out, retell
from dreadpost.messages.table_words import BOOK, COME_BACK
from dreadpost.messages.telling import Acknowledgement, Told, tell, words_of
from dreadpost.parsing import text_file, workbook
from dreadpost.parsing.sheet_files import SHEET_FILES
from dreadpost.plugin.actions import Action, Actions, Fields, Typed, as_options, prefilled
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, group, slash
from dreadpost.plugin.companions import MOST_MOVES_EACH, PLAY_ON, Chat, Companions, Cue, Cues, Follow, Seating
from dreadpost.plugin.defaults import GM_TOPICS
from dreadpost.plugin.desk import secrets_page
from dreadpost.plugin.interface import NAME, REFEREE, GamePlugin, Need, Setup, plugin_of
from dreadpost.plugin.options import Option
from dreadpost.plugin.private_pages import onward
from dreadpost.plugin.text import *  # noqa: F403
