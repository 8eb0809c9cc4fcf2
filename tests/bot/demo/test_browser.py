"""`dreadpost demo` as a process, played in Chromium."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
# Generous, so that a busy machine only makes the test slow.
PATIENCE = 30_000


@contextmanager
def demo(game, screen, folder):
    """Checks too that the page stays on loopback, and that Ctrl-C leaves nothing behind."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    command = [sys.executable, "-c", "from dreadpost.cli import main; main()", "demo", "--game", game]
    env = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(viewport=screen)
                asked = []
                page.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
                page.set_default_timeout(PATIENCE)
                expect.set_options(timeout=PATIENCE)
                address = next((line.strip() for line in process.stdout if "http://" in line), None)
                assert address, process.stderr.read()
                page.goto(address)
                yield page
                process.send_signal(signal.SIGINT)
                assert (process.wait(20), process.stderr.read()) == (0, "")
        finally:
            process.kill()
    assert all(url.startswith("http://127.0.0.1:") for url in asked)
    assert not list(folder.iterdir())


def shows(page, words):
    expect(page.locator("#channel-message-list")).to_contain_text(words)
    page.wait_for_function("() => window.simcordPreview.ready")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def run(page, command):
    page.locator("#channel-composer-input").press_sequentially(f"/{command}")
    page.get_by_role("option").filter(has_text=f"/{command}").first.click()
    page.locator(".command-chip").press("Enter")


def choose(page, menu):
    form = page.locator("#modal-root")
    form.get_by_role("combobox").nth(menu).click()
    form.get_by_role("option").first.click()


def test_a_zombie_day_is_played_on_a_phone_and_the_gm_reads_the_secrets(tmp_path):
    with demo("zombie", PHONE, tmp_path) as page:
        shows(page, "Demo: you are Marta Voss.")
        expect(page.get_by_role("button", name="Act", exact=True).last).to_be_in_viewport()
        expect(page.get_by_role("button", name="Inspector")).to_be_hidden()
        press(page, "Act")
        choose(page, 0)
        choose(page, 1)
        page.locator("#modal-root").get_by_role("textbox").last.fill("I boil everything twice.")
        press(page, "Submit")
        shows(page, "I boil everything twice.")
        shows(page, "Dusk falls when everyone is")
        press(page, "Ready")
        shows(page, "Day 3")

        page.select_option("#viewer-picker", label="The GM")
        shows(page, "Demo: you are The GM.")
        expect(page.locator("#channel-message-list")).not_to_contain_text("Only you can see this")
        press(page, "Secrets (GM)")
        expect(page.locator(".channel-message").last).to_contain_text("Priya Nair")


def test_a_link_to_a_post_stays_in_the_demo(tmp_path):
    with demo("any", DESKTOP, tmp_path) as page:
        shows(page, "Demo: you are Isla.")
        for label in ("What now?", "Recap"):
            press(page, label)
        shows(page, "Read it in the channel")
        first_post = page.locator(".channel-message").first
        expect(first_post).not_to_be_in_viewport()
        link = page.get_by_role("link", name="Read it in the channel").first
        # A context menu, a drag and a new tab all take the address from here.
        expect(page.locator('a[href*="discord"]')).to_have_count(0)
        link.click(button="middle")
        link.click(modifiers=["Control"])
        expect(first_post).to_be_in_viewport()
        assert len(page.context.pages) == 1


def test_a_secret_is_read_and_answered_in_the_visitors_own_dms(tmp_path):
    with demo("zombie", PHONE, tmp_path) as page:
        shows(page, "Demo: you are Marta Voss.")
        messages, form = page.locator("#channel-message-list"), page.locator("#modal-root")
        run(page, "whisper")
        form.get_by_role("textbox").fill("I have hidden a tin.")
        press(page, "Submit")
        shows(page, "Only you can see this")
        page.select_option("#viewer-picker", label="The GM")
        shows(page, "You have a new DM.")
        expect(messages).not_to_contain_text("I have hidden a tin.")
        press(page, "Open your DMs")
        shows(page, "I have hidden a tin.")
        shows(page, "In #zombie")
        messages.locator(".component-button").get_by_text("Reply", exact=True).click()
        form.get_by_role("textbox").fill("The dog has found it.")
        press(page, "Submit")
        shows(page, "The dog has found it.")

        page.select_option("#viewer-picker", label="Marta Voss")
        shows(page, "Demo: you are Marta Voss.")
        press(page, "Open your DMs")
        shows(page, "The dog has found it.")
        press(page, "Open #zombie")
        shows(page, "Play by writing a post below")
        expect(messages).not_to_contain_text("You have a new DM.")


def write(page, text):
    page.locator("#channel-composer-input").fill(text)
    page.keyboard.press("Enter")


def test_a_slasher_conflict_is_played_by_posts_on_a_desktop(tmp_path):
    with demo("slasher", DESKTOP, tmp_path) as page:
        shows(page, "Play by writing a post below")
        run(page, "sheet")
        shows(page, "Only you can see this")
        write(page, "I swing. [[allx]]")
        shows(page, "No move was made")
        write(page, "I run for it. [[all]]")
        messages = page.locator("#channel-message-list")
        expect(messages).not_to_contain_text("No move was made")
        expect(messages).not_to_contain_text("Play by writing a post below")


def test_a_recap_is_legible_in_a_light_theme_and_a_post_returns_to_the_foot(tmp_path):
    with demo("zombie", PHONE, tmp_path) as page:
        page.emulate_media(color_scheme="light")
        for label in ("What now?", "Recap"):
            press(page, label)
        shows(page, "Read it in the channel")
        expect(page.get_by_role("link", name="Read it in the channel").first).to_have_css("color", "rgb(11, 98, 196)")
        quotations = page.locator(".channel-message blockquote").all_inner_texts()
        assert quotations and not [words for words in quotations if "Read it in the channel" in words]

        page.locator(".channel-message").first.scroll_into_view_if_needed()
        write(page, "I lie down. [[rest]]")
        shows(page, "Dusk falls when everyone is")
        expect(page.get_by_role("button", name="Ready", exact=True).last).to_be_in_viewport()


def test_a_form_covers_the_list_of_commands_and_members_are_listed_once_it_is_cancelled(tmp_path):
    with demo("zombie", PHONE, tmp_path) as page:
        shows(page, "Demo: you are Marta Voss.")
        page.locator("#channel-composer-input").press_sequentially("/sheet")
        expect(page.locator(".command-popup")).to_be_visible()
        page.get_by_role("button", name="Act", exact=True).last.dispatch_event("click")
        expect(page.get_by_role("button", name="Submit")).to_be_visible()
        expect(page.locator(".command-popup")).to_be_hidden()
        press(page, "Cancel")
        page.locator(".command-entry").first.click()
        page.locator('.command-suggestion[data-value="player"]').click()
        expect(page.locator(".command-popup")).to_contain_text("Priya Nair")


def test_a_form_with_a_long_choice_fits_a_phone(tmp_path):
    with demo("any", PHONE, tmp_path) as page:
        shows(page, "Demo: you are Isla.")
        page.select_option("#viewer-picker", label="The GM")
        shows(page, "Demo: you are The GM.")
        press(page, "GM's page")
        shows(page, "Needs you now")
        press(page, "All secrets")
        shows(page, "Hidden entries")
        press(page, "Turns")
        expect(page.locator("#modal-root").get_by_role("combobox").first).to_be_in_viewport(ratio=1)
