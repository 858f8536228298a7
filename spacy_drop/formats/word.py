"""Read a Word document."""

from io import BytesIO

import mammoth

from .html import to_markdown
from .limits import check_office_file

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
strike => del
"""


def read(data: bytes) -> str:
    check_office_file(data)
    result = mammoth.convert_to_html(
        BytesIO(data),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    return to_markdown(result.value)
