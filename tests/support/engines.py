"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.people import picks


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise RuntimeError(f"{names[0]} is not on PATH. .ci/with-engines installs it.")


def firefox(folder, width, height):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.enable_bidi = True
    service = webdriver.FirefoxService(program("geckodriver"), service_args=["--profile-root", str(folder)])
    driver = webdriver.Firefox(options, service)
    # Its window cannot be as narrow as a phone.
    size = {"width": width, "height": height}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


def webkit(folder, width, height):
    # The window is never narrower than its toolbar.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text("toolbar *, button, entry { min-width: 0; margin: 0; padding: 0; }")
    environment = {**os.environ, "XDG_CONFIG_HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options, service)
    frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    driver.set_window_size(width + frame[0], height + frame[1])
    return driver


class Tab:
    """Each look waits for what it wants, since a swap may be on its way."""

    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 20, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited in vain for {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def reads(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{text!r} in {selector}")

    def settle(self):
        script = "return document.readyState == 'complete' && !document.querySelector('.htmx-request, .htmx-settling')"
        self.until(lambda: self.driver.execute_script(script), "the page to settle")

    def click(self, selector):
        self.find(selector)
        self.settle()
        element = self.find(selector)
        # On a phone the scene covers the top of the screen.
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'end' })", element)
        element.click()

    def follow(self, selector):
        """Clicks, and waits for another page."""
        self.driver.execute_script("window.isLeaving = true")
        self.click(selector)
        self.until(lambda: not self.driver.execute_script("return window.isLeaving"), f"the page after {selector}")
        self.settle()

    def choose(self, prompt, right=True):
        self.find(f'[data-testid=prediction] [name=prompt][value="{prompt.id}"]')
        for name, value in (picks(prompt, right) | ({} if prompt.is_followup else {"confidence": "certain"})).items():
            if typed := self.all(f'[name="{name}"][inputmode]'):
                typed[0].send_keys(value)
            else:
                self.click(f'[name="{name}"][value="{value}"]')

    def lock_in(self):
        self.click("[data-testid=prediction] [type=submit]")

    def assert_fits_width(self):
        self.settle()
        wanted, given = (self.find("html").get_property(name) for name in ("scrollWidth", "clientWidth"))
        assert wanted <= given, self.driver.current_url
