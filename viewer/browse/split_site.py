"""A split's pages, with its gold unless it is sealed. Each page is rendered on request, from one user's files."""

import json
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from cueforge.evaluate.scoring.rules import RULES, scoring_of
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import AUDIT, Audit
from cueforge.schemas.records.gold import Fact
from cueforge.schemas.split import Split, read_versioned
from cueforge.viewer.browse.search import entries
from cueforge.viewer.browse.user_view import UserView
from cueforge.viewer.media import playable
from cueforge.viewer.pages import SCRIPT, STATIC, render, static
from cueforge.viewer.server import Content


class SplitSite:
    home = "index.html"

    def __init__(self, split: Split) -> None:
        self.split, self._store = split, Store(split.url)
        self._users = {user.id: user for user in split.users}
        self.sealed = split.manifest.sealed
        # The rounds in which twins differ are those with cues, so a sealed split's twins are not compared.
        self._twins = {user.twin_of: user.id for user in split.users if user.twin_of and not self.sealed}
        names_photos = RULES[scoring_of(split.manifest.source)].names_photos
        self.view = lru_cache(8)(lambda user: UserView(self._users[user], names_photos))
        self.tabs = {"index.html": "Users", "search.html": "Search"} | ({} if self.sealed else {"audit.html": "Audit"})
        self.answered: frozenset[str] = frozenset()
        """The users whose answers a run's site shows."""

    def page(self, template: str, path: str, **values: object) -> Content:
        shared = {"split": self.split, "tabs": self.tabs, "twins": self._twins, "answered": self.answered}
        return render(template, path, **shared, **values)

    @cached_property
    def _labels(self) -> dict[tuple[str, str | None], str]:
        catalog = self.split.users[0].catalog()
        traits = catalog.traits if catalog else ()
        return {(trait.id, value.id): value.label for trait in traits for value in trait.values}

    def _value(self, fact: Fact) -> str:
        return self._labels.get((fact.trait, fact.value), fact.value or "never said")

    def _twin_page(self, path: str, user: str) -> Content:
        first, second = self.view(user), self.view(self._twins[user])
        theirs = {fact.trait: fact for fact in second.gold.facts}
        facts = [
            (fact.trait, self._value(fact), self._value(theirs[fact.trait]))
            for fact in first.gold.facts
            if fact.trait in theirs and fact.value != theirs[fact.trait].value
        ]
        shared = (question for question in first.questions if question.id in second.keys)
        questions = [one for one in shared if first.right_answer(one.id) != second.right_answer(one.id)]
        return self.page("twins", path, pair=(first, second), facts=facts, questions=questions)

    def _audit_page(self, path: str) -> Content:
        audit: Audit | None = read_versioned(self._store, AUDIT, "audit") if self._store.exists(AUDIT) else None
        return self.page("audit", path, audit=audit, stale=audit and audit.split_hash != self.split.hash)

    def get(self, path: str) -> Content | None:
        """Return the page, script or medium at a path, or None if there is none."""
        if path in ("index.html", "search.html"):
            return self.page(path.removesuffix(".html"), path)
        if path == "audit.html" and not self.sealed:
            return self._audit_page(path)
        found = re.fullmatch(r"(?:users|twins)/(.+)\.html|search/(.+)\.js", path)
        user = (found[1] or found[2]) if found else ""
        if user not in self._users:
            return static(path) or playable(self._store, path)
        if path.startswith("search/"):  # a script, since a page that is opened from disk cannot fetch
            return Content(f"searched({json.dumps(list(entries(self.view(user))))});\n".encode(), SCRIPT)
        if path.startswith("twins/"):
            return self._twin_page(path, user) if user in self._twins else None
        view = self.view(user)
        return self.page("user", path, view=view, facts=[(fact, self._value(fact)) for fact in view.gold.facts])

    def paths(self) -> Iterator[str]:
        """Yield the path of every file in an export."""
        yield from (*STATIC, "search.html", *(() if self.sealed else ["audit.html"]))
        media = dict[str, None]()
        for user in self._users:
            yield from (f"users/{user}.html", f"search/{user}.js")
            if user in self._twins:
                yield f"twins/{user}.html"
            media |= {medium.path: None for medium in self.view(user).media.values() if medium.path}
        yield from (*media, "index.html")
