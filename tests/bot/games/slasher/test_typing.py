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


async def test_a_comma_in_the_box_for_one_possession_does_not_name_two(server):
    ann, *_ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The door")
    refusal = await fill(ann, "Name a possession", await ann.slash("sheet"), thing="A long, rusty hook")
    assert "has a comma" in refusal and "rusty hook" not in server.story()
    await fill(ann, "Try again", refusal, thing="A long rusty hook")
    assert "**A long rusty hook 2d6** (possession)." in server.story()


async def test_the_command_can_still_list_both_possessions(server):
    ann, *_ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The door")
    said = await ann.slash("slasher label", what="Hook, Mask", possession=True)
    assert "**Hook 2d6** (possession) and **Mask 2d6** (possession)" in said


async def test_a_comma_in_the_box_for_one_trait_does_not_name_two(server):
    _, bob, _ = await in_the_gym(server)
    refusal = await fill(bob, "Name my dice", await bob.slash("sheet"), what="Tall, dark", dice="1d6 trait")
    assert "has a comma" in refusal and "Try again" in refusal.labels
