"""Takes commands and examples from the pages of the manual, so that tests run them as they are printed."""

import re

from support import ROOT


def section(page: str, heading: str = "") -> str:
    """Returns the text under the heading that starts with these words, or else the text under the page's title."""
    text = (ROOT / "docs" / page).read_text()
    start = re.search(rf"^##+ `?{re.escape(heading)}", text, re.M) if heading else re.match("# ", text)
    assert start, f"{page} has no heading {heading}"
    return re.split(r"^##+ ", text[start.end() :], flags=re.M)[0]


def blocks(text: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def commands(page: str, heading: str = "") -> list[str]:
    """Returns the lines of the section's shell blocks, and the commands of its transcripts."""
    text = section(page, heading)
    lines = "".join(blocks(text, "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if line] + re.findall(r"^\$ (.*)", "".join(blocks(text, "console")), re.M)
