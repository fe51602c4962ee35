"""What the HTML and XML reports share."""

import re

import jinja2

# XML 1.0 has no way to write these, and UTF-8 none for the surrogates that stand for a path's odd bytes.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def render(template: str, **values: object) -> str:
    """Every value is escaped, unless it is `Markup`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    text = environment.get_template(template).render(values)
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], text)
