from axe_playwright_python.sync_playwright import Axe

from tests.support.product import PASSWORD, csrf_token_in

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 375, "height": 740}
_TRANSITIONS_END = """async () => {
  while (document.getAnimations().some((each) => each instanceof CSSTransition))
    await new Promise(requestAnimationFrame);
}"""

# A select cuts its text off silently, so each is compared with the width that its options need.
_NARROW_SELECTS = """(selects) => selects.filter((select) => {
  const copy = select.cloneNode(true);
  Object.assign(copy.style, { position: "fixed", width: "max-content" });
  select.after(copy);
  const needed = copy.offsetWidth;
  copy.remove();
  return needed > select.offsetWidth + 1;
}).map((select) => select.innerText)"""


class Visitor:
    def __init__(self, browser, url, viewport=DESKTOP, **options):
        self.page = browser.new_context(base_url=url, viewport=viewport, **options).new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note)
        self.page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "beforeunload" else self._fail(dialog))

    def _note(self, message):
        # Chromium also reports the status of a page that rightly refuses what was sent.
        refused_page = "status of 4" in message.text and message.location["url"] == self.page.url.partition("#")[0]
        if message.type == "error" and not refused_page:
            self.errors.append(f"{message.text} at {message.location['url']}")

    def _fail(self, dialog):
        self.errors.append(f"a script opened a dialog: {dialog.message}")
        dialog.dismiss()

    def sign_in(self, email, password=PASSWORD, at="/login"):
        self.page.goto(at)
        self.page.fill("#email", email)
        self.page.fill("#password", password)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        return self

    def start_signed_in(self, email):
        """As `sign_in`, but the form is sent without drawing its page, which is quicker."""
        form = {
            "email": email,
            "password": PASSWORD,
            "csrf_token": csrf_token_in(self.page.request.get("/login").text()),
        }
        self.page.goto(self.page.request.post("/login", form=form, max_redirects=0).headers["location"])
        return self

    def fill(self, **by_label):
        for label, value in by_label.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).first.fill(value)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).or_(
            self.page.get_by_role("link", name=name, exact=True)
        ).first.click()
        self.page.wait_for_load_state()

    def audit(self):
        """No serious accessibility fault, one main heading, nothing wider than the window, no control cut off."""
        # Halfway through a change of theme, text has too little contrast.
        self.page.evaluate(_TRANSITIONS_END)
        findings = Axe().run(self.page).response["violations"]
        serious = [
            (each["id"], node["html"])
            for each in findings
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
        assert (serious, self.page.locator("h1").count()) == ([], 1), self.page.url
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
        clipped = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.innerText)"
        assert self.page.locator("td:has(.btn)").evaluate_all(clipped) == [], self.page.url
        assert self.page.locator("select:visible").evaluate_all(_NARROW_SELECTS) == [], self.page.url
