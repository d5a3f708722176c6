import pytest
from docx import Document
from playwright.sync_api import expect, sync_playwright

from decision_arena.records.home import find_run
from tests.web.serving import CHROMIUM_FLAGS, DEMO, files_in

PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=30_000)


@pytest.fixture
def page(need, server):
    """It fails on any script error, anything that the policy blocks, and any request to another host."""
    program, faults, origin = need("chromium"), [], server.address.partition("?")[0]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        opened = browser.new_page(locale="en-GB")
        opened.on("pageerror", faults.append)
        opened.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        opened.on("request", lambda request: request.url.startswith((origin, "data:")) or faults.append(request.url))
        opened.goto(server.address)
        yield opened
        browser.close()
    assert faults == []


def press(page, name, role="button"):
    """By keyboard."""
    page.get_by_role(role, name=name).first.press("Enter")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_upload_through_a_correction_to_a_downloaded_report(page, tmp_path):
    page.get_by_label("Your question").fill("Which supplier should we buy from?")
    page.get_by_label("Procurement").check()
    page.reload()
    expect(page.get_by_label("Your question")).to_have_value("Which supplier should we buy from?")
    first, *others = files_in(DEMO / "en")
    page.set_input_files("#f-files", others)
    dropped = page.evaluate_handle(
        """([bytes, name]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [list(first.read_bytes()), first.name],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.locator("[data-chosen] li")).to_have_count(4)
    page.get_by_text("More options").click()
    page.get_by_label("Review date").fill("2026-06-15")
    press(page, "Start the review")

    leader = page.locator(".ranking li").first
    expect(leader).to_contain_text("Wayland")
    page.locator("td.not_met a").press("Enter")
    expect(page.locator("#panel")).to_be_focused()
    expect(page.locator("#panel mark")).to_contain_text("24 months")
    page.get_by_label("Figure").fill("about three years")
    press(page, "Save the correction")
    expect(page.locator("#error")).to_contain_text("one exact figure")
    page.get_by_label("Figure").fill("36 months")
    page.get_by_label("Reason for a change").fill("Extended by letter")
    page.keyboard.press("Enter")
    expect(leader).to_contain_text("Farsail")
    page.keyboard.press("Escape")
    expect(page.locator("td a:focus")).to_contain_text("Corrected")
    page.reload()
    expect(leader).to_contain_text("Farsail")

    press(page, "Start the debate")
    expect(page.locator(".stepper .done")).to_have_count(6)
    press(page, "Read and sign the ruling", "link")
    expect(page.frame_locator(".paper").locator(".verdict")).to_contain_text("Farsail")
    page.get_by_label("Your name").fill("A. Buyer")
    press(page, "Sign")
    expect(page.locator("#signing")).to_contain_text("A. Buyer: Approved")
    with page.expect_download() as download:
        press(page, "Report for Word", "link")
    download.value.save_as(tmp_path / "report.docx")
    text = "\n".join(paragraph.text for paragraph in Document(tmp_path / "report.docx").paragraphs)
    assert all(part in text for part in ("Farsail", "Extended by letter", "A. Buyer"))

    page.set_viewport_size(PHONE)
    for tab in ("Case file", "Debate", "Ruling", "Verification", "History"):
        page.get_by_role("link", name=tab, exact=True).click()
        page.wait_for_load_state()
        assert fits(page), tab
    expect(page.locator(".runs")).to_contain_text("Verifies")
    press(page, "Replay", "link")
    expect(page.locator("#feed article")).to_have_count(1)
    press(page, "Next step", "link")
    expect(page.locator("#feed article")).to_have_count(2)


def test_answering_a_council_in_chinese_on_a_phone(page, standin):
    page.set_viewport_size(PHONE)
    press(page, "中文", "link")
    press(page, "会议与辩论", "link")
    page.get_by_label("你的问题").fill("公司要不要实行四天工作制？")
    press(page, "召集议事会")
    expect(page.locator("#question")).to_be_visible()
    page.get_by_label("或用自己的话回答").fill("99")
    press(page, "发送")
    expect(page.locator("#error")).to_be_focused()
    expect(page.get_by_label("或用自己的话回答")).to_have_value("99")
    spoken = page.locator("#feed article").count()
    page.locator(".answers button").first.press("Enter")
    expect(page.locator("#feed article").nth(spoken)).to_be_visible()
    expect(page.locator("#question")).to_be_focused()
    answers = [event.body for event in find_run("last").journal.events() if event.kind == "answer"]
    assert [answer["via"] for answer in answers] == ["web"] and fits(page)


def test_pausing_and_resuming_a_tournament(page):
    press(page, "Meetings", "link")
    press(page, "Tournament", "link")
    page.get_by_label("Motion").fill("We should move to a four-day week")
    for label, value in {"Matches": "1", "Turns to prepare": "2", "Speed": "20"}.items():
        page.get_by_label(label).fill(value)
    for stage in page.locator("[name=stage]:not([value$=opening])").all():
        stage.uncheck()
    press(page, "Start the tournament")
    expect(page.locator(".room")).to_have_count(2)

    expect(page.locator(".bubble")).to_be_visible()
    press(page, "Pause")
    expect(page.locator(".facts")).to_contain_text("Paused")
    run = find_run("last")
    events, bubble = len(run.journal.events()), page.locator(".bubble").inner_text()
    page.reload()
    assert page.locator(".bubble").inner_text() == bubble
    expect(page.locator(".thought")).to_be_visible()
    page.get_by_label("Show the speakers' thoughts").uncheck()
    expect(page.locator(".thought")).to_be_hidden()
    assert len(run.journal.events()) == events

    press(page, "Resume")
    expect(page.locator(".facts")).to_contain_text("Complete")
    totals = run.history().note("match/1")["totals"]
    expect(page.locator(".scores tfoot td")).to_have_text([f"{totals[side]:g}" for side in ("pro", "con")])
    assert all(totals.values())
