from tests.bot.demo.visitor import visiting


async def test_the_companions_do_not_make_a_move_again_the_moment_that_it_is_undone(tmp_path):
    async with visiting("zombie", tmp_path) as visitor:
        await visitor.sit("The GM")
        rolls = len(visitor.state.rolls)
        await visitor.press("Confirm", await visitor.slash("game undo"))
        assert len(visitor.state.rolls) == rolls - 1
        await visitor.press("Let the companions play")
        assert len(visitor.state.rolls) >= rolls
