"""Finding things on the Party page, and filling in its forms."""


def sheet_of(page, name):
    return page.locator("#members .sheet").filter(has=page.get_by_role("heading", name=name, exact=True))


def fill(scope, fields):
    for label, value in fields.items():
        field = scope.get_by_label(label, exact=True)
        field.select_option(value) if field.evaluate("(each) => each.matches('select')") else field.fill(value)


def state_of(served):
    return served.site.app.state()
