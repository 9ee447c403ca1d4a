from playwright.sync_api import expect


def new_link(server):
    return server.run("instructor", "link").decode().strip()


def test_a_links_token_is_in_no_address_and_waits_for_a_press(page, server):
    link, asked = new_link(server), []
    address, _, token = link.partition("#token=")
    page.on("request", lambda request: asked.append((request.method, request.url)))
    page.goto(link)
    expect(page).to_have_url(address)
    page.locator("[lang=tr]").click()
    expect(page.locator("html")).to_have_attribute("lang", "tr")
    expect(page.locator("[name=token]")).to_have_value(token)
    assert not [url for method, url in asked if token in url or method != "GET"]
    page.locator("[type=submit]").click()
    page.wait_for_url("**/instructor")


def test_with_no_script_the_link_is_pasted(new_page, server):
    page, link = new_page(java_script_enabled=False), new_link(server)
    page.goto(link)
    page.locator("[name=token]").fill(link)
    page.locator("[type=submit]").click()
    page.wait_for_url("**/instructor")
