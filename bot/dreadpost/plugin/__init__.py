"""All that a game may import of the bot, beside `dreadpost.pictures`. docs/writing-a-game.md is the guide."""

from dreadpost.client import Interaction
from dreadpost.dice.chart import odds_post
from dreadpost.interactions import permissions, places
from dreadpost.interactions.onward import onward
from dreadpost.interactions.request import Answer, Handler, Request, Submit
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, Text, command, given, gm, group, needed, suggestions
from dreadpost.messages.board import status
from dreadpost.messages.desk_words import GIVE, GM_PAGE, SECRETS, last_word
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
    Post,
    named,
)
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, mention, names, paragraphs, percent, plain, quote, small, when
from dreadpost.plugin.companions import Chat, Companions, Cue, Cues, Follow, Seating
from dreadpost.plugin.defaults import GM_TOPICS, NEXT
from dreadpost.plugin.desk import Need, secrets_page
from dreadpost.plugin.interface import NAME, REFEREE, GamePlugin, Setup
from dreadpost.plugin.options import Option
