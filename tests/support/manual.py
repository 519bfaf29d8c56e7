"""What the README and the pages under docs/ hold: code, commands, links, headings and tables."""

import re
import shlex
from itertools import dropwhile, groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from running import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
_PROGRAMS = ("cueforge", "make", "python")


def spans(node):
    return [one.content for one in node.walk() if one.type == "code_inline"]


def text(node):
    return "".join(one.content for one in node.walk() if one.type in ("text", "code_inline"))


def commands(script):
    """The words of each call of cueforge, make or python, without the variables that are set for it."""
    for line in script.replace("\\\n", " ").splitlines():
        line = re.sub(r"^\s*(\$|(- )?(run|entry):) ", "", line)
        if re.match(r"\s*#", line) or not re.search(rf"\b({'|'.join(_PROGRAMS)}) ", line):
            continue
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        for _, words in groupby(lexer, lambda word: not word.strip("();<>|&")):
            words = list(dropwhile(re.compile(r"[A-Z_]+=").match, words))
            if words[1:] and (program := words[0].rpartition("/")[2]) in _PROGRAMS:
                yield [program, *words[1:]]


class Page:
    def __init__(self, file):
        self.file = file
        self.tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(file.read_text(encoding="utf-8")))

    def nodes(self, *kinds):
        return [node for node in self.tree.walk() if node.type in kinds]

    def blocks(self, *languages):
        return [node.content for node in self.nodes("fence", "code_block") if node.info in languages]

    def scripted(self):
        calls = self.blocks("sh", "bash", "shell", "console", "")
        calls += [step for block in self.blocks("yaml") for step in re.findall(r"(?m)^[ -]*(?:run|entry): .*", block)]
        return [words for block in calls for words in commands(block)]

    def inline(self):
        return [words for span in spans(self.tree) for words in commands(span)]

    def links(self):
        return [node.attrs.get("href") or node.attrs.get("src", "") for node in self.nodes("link", "image")]

    def anchors(self):
        """As GitHub makes them."""
        names = [re.sub(r"[^\w\- ]", "", text(node).lower()).replace(" ", "-") for node in self.nodes("heading")]
        return {f"{name}-{n}" if (n := names[:at].count(name)) else name for at, name in enumerate(names)}

    def rows(self, heading):
        """Of the tables that have a column of this name: each row's cells, with their headings."""
        found = []
        for table in self.nodes("table"):
            head, *rows = (node.children for node in table.walk() if node.type == "tr")
            if heading in (names := list(map(text, head))):
                found += [list(zip(names, row, strict=True)) for row in rows]
        return found
