"""Browser tabs, each in a profile of its own. They are wiped and used again, since a new one is slow to make."""

from tests.support.browser import BROWSER

_spare = []


def is_spare(context):
    return any(page.context == context for page in _spare)


def new_tab(browser, **options):
    """Open a tab. The options are Playwright's."""
    context = browser.new_context(reduced_motion="reduce", **options)
    context.set_default_timeout(15_000)
    return context.new_page()


def wiped_tab(browser, base_url, viewport, color_scheme):
    """Return a tab that remembers nothing but the static files, or else a new one. Hand it back to `wipe`."""
    while _spare:
        page = _spare.pop()
        if page.url.startswith(f"{base_url}/"):
            page.set_viewport_size(viewport)
            page.emulate_media(media="null", color_scheme=color_scheme)
            return page
        page.context.close()
    return new_tab(browser, base_url=base_url, viewport=viewport, color_scheme=color_scheme)


def wipe(page):
    """Wipe a tab and keep it for another test. Its server must still be running."""
    context = page.context
    # Only Chromium's are kept, since a stock Firefox cannot be told all of this.
    if BROWSER != "chromium" or context.pages != [page]:
        context.close()
        return
    page.unroute_all()
    context.set_offline(False)
    # This stops the page's scripts, and stays within reach of what they stored.
    page.goto("/static/icon.svg")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.mouse.move(0, 0)
    context.clear_cookies()
    _spare.append(page)
