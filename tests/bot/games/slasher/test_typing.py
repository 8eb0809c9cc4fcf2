from tests.bot.games.slasher.cast import fill, in_the_gym, open_game


async def test_a_comma_in_the_label_form_does_not_label_a_second_die(server):
    ann, _, _ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The keys")
    said = await fill(ann, "Label the slasher", await ann.slash("tag"), what="Cold, patient")
    assert "has a comma" in said and said.labels == ["Try again"]
    assert (await server.record()).view(None).labelled == 0


async def test_an_idea_shows_a_name_as_it_was_typed(server):
    ann, bob, _ = await open_game(server)
    await bob.slash("fix", name="Bob [Jr]")
    said = await ann.slash("scene idea")
    assert said.text.count("Bob \\[Jr]") == 2
