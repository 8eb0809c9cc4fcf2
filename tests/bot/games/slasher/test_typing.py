import pytest

from tests.bot.games.slasher.cast import details, fill, in_the_gym, open_game


async def test_a_comma_in_the_label_form_does_not_label_a_second_die(server):
    ann, _, _ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The keys")
    await fill(ann, "Label the slasher", await ann.slash("tag"), what="Cold, patient")
    assert "**Cold – patient**" in server.story() and (await server.record()).view(None).labelled == 1


@pytest.mark.parametrize(
    ("typed", "labels", "told"),
    [
        ("It limps, dragging one foot.", ["It limps – dragging one foot"], False),
        ("It limps, dragging one foot 1d8, hums 1d4", ["It limps – dragging one foot", "hums"], False),
        ("Tall, Patient", ["Tall", "Patient"], False),
        ("It is tall and very thin, and I can smell smoke on its coat.", ["It is tall and very thin"], True),
        (
            "Something about the way that it holds its head is familiar",
            ["Something about the way that it holds…"],
            True,
        ),
    ],
)
async def test_a_sentence_in_the_attack_form_is_one_label_and_none_of_it_is_lost(server, typed, labels, told):
    ann, *_ = await in_the_gym(server)
    await fill(ann, "Attack", await ann.slash("sheet"), against="Bob", labels=typed)
    (mask,) = [sheet for sheet in (await server.record()).view(None).sheets if sheet.masked]
    assert [entry.name for entry in mask.entries if entry.kind != "object"] == labels
    assert (f"> {typed}" in server.story()) == told


async def test_an_idea_shows_a_name_as_it_was_typed(server):
    ann, bob, _ = await open_game(server)
    await bob.slash("fix", name="Bob [Jr]")
    said = await ann.slash("scene idea")
    assert said.text.count("Bob \\[Jr]") == 2


async def test_a_comma_in_the_box_for_one_possession_does_not_name_two(server):
    ann, *_ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The door")
    await fill(ann, "Name a possession", await ann.slash("sheet"), thing="A hook, very rusty")
    assert "The slasher carries **A hook – very rusty**." in server.story()


async def test_the_command_can_still_list_both_possessions(server):
    ann, *_ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="The door")
    said = await ann.slash("slasher label", what="Hook, Mask", possession=True)
    assert "Hook 2d6 (possession) and Mask 2d6 (possession)" in await details(ann, said)


async def test_a_comma_in_the_box_for_one_trait_does_not_name_two(server):
    _, bob, _ = await in_the_gym(server)
    await fill(bob, "Name my dice", await bob.slash("sheet"), what="Tall, dark", dice="1d6 trait")
    assert await details(bob) == "**Bob**: Tall – dark 1d6 (trait)."


async def test_an_order_keeps_its_narration_and_refuses_a_target(server):
    _, bob, _ = await in_the_gym(server)
    assert "I grit my teeth." in await bob.slash("order", what="Bloodied", narration="I grit my teeth.")
    form = await bob.slash("order", narration="I back off.")
    assert "I back off." in await bob.submit(form, if_beaten="If I lose: give")
    refusal = await bob.slash("order", what="give", against="Cy", narration="Not her.")
    assert "without “against”" in refusal and "Not her." in refusal
    assert "Leave out “against”" in await bob.slash("tag", against="Cy")


async def test_the_place_picked_outweighs_the_one_that_an_idea_filled_in(server):
    ann, _, cy = await open_game(server)
    await cy.slash("scene move", location="Gym")
    form = await ann.click("Use this", await ann.slash("scene idea"))
    assert "Which is it?" in await ann.submit(form, location="Gym", new="Lake")
    form = await ann.click("Use this", await ann.slash("scene idea"))
    await ann.submit(form, location="Gym")
    assert "Scene 1: Gym" in server.story()


async def test_a_new_place_in_its_own_box_is_new(server):
    ann, _, cy = await open_game(server)
    await cy.slash("scene move", location="School gym")
    await fill(ann, "Frame a scene", new="School", cast="Bob")
    assert "Scene 1: School\n" in server.story()


async def test_the_framer_opens_a_conflict_as_an_npc_by_its_own_button(server):
    ann, *_ = await in_the_gym(server)
    await ann.slash("npc", name="Janitor")
    await fill(ann, "Conflict as Janitor", await ann.slash("sheet"), against="Bob", arena="Social", stakes="Out")
    assert "Social: Janitor against Bob" in server.story()


async def test_a_fix_after_an_order_or_an_early_frame_mends_that_and_not_the_public_post(server):
    _, bob, _ = await in_the_gym(server)
    await bob.slash("say", text="Good night.")
    await bob.slash("scene frame", location="Lake", cast="Ann", text="Fgo.")
    assert "Fgo." in await bob.slash("fix", text="Fog.")
    await bob.slash("order", what="give", narration="secert")
    assert "secert" in await bob.slash("fix", text="secret")
    state = (await server.record()).state
    assert (state.held.text, state.orders[state.pc(2).id].give_line) == ("Fog.", "secret")
    assert "Good night." in server.story() and "secret" not in server.story()
