"""The main journeys, in a real Chromium: the one on PATH, or else Playwright's own."""

import re
import shutil
import threading
from pathlib import Path

import pytest

import examprep
from examprep.practice.drill.session import Drill, Focus
from examprep.rendering.document import Document, Heading, Paragraph
from examprep.rendering.formats import render_document
from examprep.web.app import create_app, listen, server

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

STEM = "An agent receives the rewards 1, 2 and 3, and then the episode ends."
RETURN = f"{STEM} With γ = 0.5, find the return."  # 1 + 1 + 0.75


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        path = next(on_path, driver.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("there is no Chromium on PATH; `playwright install chromium` fetches one")
        expect.set_options(timeout=20_000)
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def address(browser):
    listener = listen(0)
    threading.Thread(target=server(create_app(), listener).run, daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def page(browser, address, tmp_path, monkeypatch):
    """It fails the test on a script error, or on any request that is not to our server."""
    monkeypatch.setenv("EXAMPREP_DATA", str(tmp_path))
    faults = []
    with browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"]) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
        yield context.new_page()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def paste(page, text, button="Solve"):
    page.goto("/")
    page.get_by_label("The question").fill(text)
    press(page, button)


def test_paste_by_keyboard_correct_a_value_and_undo(page):
    page.goto("/")
    expect(page.get_by_label("The question")).to_be_focused()
    page.keyboard.insert_text(RETURN)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".panel.answer")).to_contain_text("2.75")
    expect(page.locator("mark")).to_have_text(["1", "2", "3", "0.5"])
    page.locator("mark").last.hover()
    expect(page.locator(".legend")).to_contain_text("discount")
    page.get_by_label("γ").fill("0.1")
    page.keyboard.press("Enter")
    expect(page.locator(".panel.answer")).to_contain_text("1.23")
    page.go_back()
    expect(page.locator(".panel.answer")).to_contain_text("2.75")


def test_a_missing_value_and_then_a_step_at_a_time(page):
    paste(page, f"{STEM} Find the discounted return.")
    page.get_by_label("Type the discount factor").fill("high")
    press(page, "Use this")
    expect(page.get_by_role("alert")).to_contain_text("high")
    page.get_by_label("Type the discount factor").fill("1/2")
    press(page, "Use this")
    press(page, "The reading is right")
    page.get_by_role("link", name="Step by step").click()
    expect(page.locator("button.next")).to_be_visible()
    while page.locator("button.next").count():
        expect(page.locator(".panel.answer")).to_be_hidden()
        page.locator("button.next").press("Enter")
    expect(page.locator(".panel.answer")).to_be_visible()
    expect(page.locator(".panel.answer")).to_contain_text("2.75")


def test_guided_reading_from_the_menu(page):
    paste(page, "examprep: 1\ntext: My patience is 0.5. What is it all worth?\nparts: [{label: a}]")
    page.get_by_label("What does it ask for?").select_option("Return")
    press(page, "Go on")
    page.get_by_label("Type the rewards").fill("1 2 3")
    press(page, "Use this")
    page.locator(".offers button", has_text="patience").click()
    press(page, "The reading is right")
    expect(page.locator(".panel.answer")).to_contain_text("2.75")


def test_several_values_in_the_box_for_one(page):
    episodes = "[[{state: kitchen, reward: 2, next: hall}]]"
    paste(page, f"examprep: 1\nmethod: td\ngamma: 0.5\nepisodes: {episodes}\nparts: [{{ask: td_error}}]")
    page.get_by_label("Type the value").fill("kitchen=3, hall=7")
    press(page, "Use this")
    expect(page.locator(".panel.answer")).to_contain_text("2.5")


def test_a_chatbot_reads_and_its_own_numbers_are_flagged(page):
    paste(page, f"{STEM} Find the discounted return.")
    page.get_by_text("Or let a chatbot").click()
    press(page, "Copy the request")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert STEM in page.evaluate("navigator.clipboard.readText()")
    reply = "Sure!\n```yaml\nexamprep: 1\ngamma: 0.7\nrewards: [1, 2, 3]\nparts: [{ask: return}]\n```"
    page.evaluate("reply => navigator.clipboard.writeText(reply)", reply)
    press(page, "Paste the reply")
    expect(page.get_by_label("Paste its whole reply")).to_have_value(re.compile("Sure"))
    press(page, "Solve from the reply")
    expect(page.locator(".panel.answer")).to_contain_text("3.87")
    expect(page.locator(".notice")).to_contain_text(re.compile(r"language model.*Unverified:.*0\.7", re.S))


def test_drop_a_pdf(page):
    blocks = [Heading("Question 1"), Paragraph("Explain why agents explore."), Heading("Question 2"), Paragraph(RETURN)]
    content = list(render_document(Document("Exam", blocks), "pdf"))
    page.goto("/")
    carried = page.evaluate_handle(
        "bytes => { const d = new DataTransfer(); d.items.add(new File([new Uint8Array(bytes)], 'a.pdf')); return d }",
        content,
    )
    page.dispatch_event("form", "drop", {"dataTransfer": carried})
    page.get_by_role("link", name="Question 2").click()
    expect(page.locator(".panel.answer")).to_contain_text("2.75")


def test_type_an_answer_see_it_read_and_learn_the_slip(page):
    paste(page, RETURN, "Let me try first")
    page.locator("#value-0").fill("1,375")
    expect(page.locator(".echo")).to_have_text("Read as 1.375")
    page.keyboard.press("Enter")
    expect(page.locator(".remark")).to_contain_text("first reward")
    press(page, "Give me a hint")
    expect(page.locator(".hint")).to_be_visible()
    assert "2.75" not in page.content()
    page.locator("#value-0").fill("11/4")
    press(page, "Check")
    expect(page.get_by_role("status")).to_contain_text("Full marks")


def test_practise_in_two_windows_and_see_progress(page):
    page.goto("/practice")
    page.get_by_label("Kind of question").select_option("return")
    press(page, "Drill this kind")
    page.locator("#value-0").fill("1000")
    expect(page.locator(".echo")).to_have_text("Read as 1000")
    other = page.context.new_page()
    other.goto("/practice")
    other.get_by_role("link", name="Go on with it").click()
    expect(other.locator("#value-0")).to_have_value("1000")
    press(other, "Check")
    expect(other.get_by_role("status")).to_contain_text("0 of 2")
    press(page, "Show the solution")
    press(page, "Next question")
    expect(page.get_by_text("back for another try")).to_be_visible()
    page.goto("/practice")
    page.get_by_label("Concept cards").select_option("only")
    press(page, "Start practising")
    press(page, "Show the model answer")
    page.get_by_role("checkbox").first.check()
    press(page, "Save and go on")
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".figure")).to_have_text(["2", "0", "2"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Print my weak points").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_an_exam_hands_itself_in(page):
    exam = Drill().start_exam(Focus(kind="return"), questions=1, minutes=10)
    page.clock.install()
    page.goto(f"/exam/{exam.id}")
    page.get_by_role("textbox").fill("1000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("timer")).to_contain_text("left")
    page.clock.fast_forward("11:00")
    expect(page.get_by_role("heading", level=1)).to_have_text("Mock exam: 0 of 2")
    expect(page.get_by_role("textbox")).to_have_value("1000")
    assert len(examprep.progress().exams) == 1


def test_an_experiment_follows_its_controls(page):
    page.goto("/experiments/walk?runs=5")
    before = page.locator(".plot").get_attribute("src")
    page.locator("[data-for=alpha]").fill("0.4")
    expect(page.get_by_label("Step size")).to_have_value("0.4")
    press(page, "Run")
    expect(page.locator(".plot")).not_to_have_attribute("src", before)
    assert page.locator(".plot").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_the_bank_and_every_section_fit_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto("/bank")
    page.get_by_label("Words").fill("UCB1 Thompson regret")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Regret, UCB1 and Thompson sampling").click()
    page.wait_for_url("**/answer")
    pages = ["/", "/practice", "/bank", "/bank/cards", "/progress", "/sheets", "/experiments/walk?runs=2"]
    for address in (page.url, page.url.replace("/answer", "/solution"), *pages):
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert max(map(int, re.findall(r"\d+", background))) < 40


def test_it_works_without_scripts(browser, address):
    with browser.new_context(base_url=address, java_script_enabled=False) as context:
        paste(page := context.new_page(), RETURN)
        expect(page.locator(".panel.answer")).to_contain_text("2.75")
