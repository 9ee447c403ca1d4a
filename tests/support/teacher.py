"""Setting a workshop up on real pages."""


def sign_in(page, link):
    page.goto(link.strip())
    page.locator("[type=submit]").click()
    page.wait_for_url("**/instructor")
    return page


def create_workshop(page, pace, lesson_id="duru", language="en"):
    page.locator("[name=title]").fill("Web security")
    for box in page.locator("[name=lessons]").all():
        box.set_checked(box.get_attribute("value") == lesson_id)
    page.locator(f"[name=pace][value={pace}]").check()
    page.locator(f"[name=language][value={language}]").check()
    page.locator("[type=submit]").click()
    return page.get_by_test_id("code").inner_text()


def join(page, code, name):
    page.goto("/")
    page.locator("[name=code]").fill(code.lower())
    page.keyboard.press("Enter")
    page.locator("[name=name]").fill(name)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/join" not in url)
    return page
