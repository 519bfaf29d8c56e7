"""The review's routes. Each reads gold/review.yaml anew, so that edits by hand are shown and kept."""

import threading
from http import HTTPStatus
from importlib.resources import files

from flask import Response, abort, jsonify, request

from cueforge.factory.review.takes import why_not
from cueforge.factory.review.wording import check_wordings
from cueforge.schemas.card.review import counts_in_words, rate_in_words
from cueforge.schemas.documents import InvalidData, parse
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.review import DROPPED_WITH_GROUP, Decision
from cueforge.schemas.review.decisions import DECISIONS, DecisionFile
from cueforge.schemas.review.originals import APPLIED, KEPT, Originals
from cueforge.schemas.review.resolving import Item, Review
from cueforge.schemas.review.sampling import draw_sample, is_good, population
from cueforge.schemas.review.status import command, is_pending, totals
from cueforge.schemas.split import MANIFEST
from cueforge.viewer.media import playable
from cueforge.viewer.pages import render
from cueforge.viewer.review.question import view_of
from cueforge.viewer.server import Content, create_app, plain, send

_STATIC = {"review.js": "text/javascript", "review.css": "text/css"}


class ReviewSite:
    """The page for all of a split's questions, or for a random sample of `size` of them."""

    def __init__(self, store: Store, size: int | None = None, seed: int | None = None, reviewer: str | None = None):
        self._store, self._reviewer = store, (reviewer or "").strip() or None
        self._lock = threading.Lock()
        self._version: list[bytes] = []
        self._sample: list[Item] | None = None
        originals = self._read().originals
        if size is not None:
            self._items = self._sample = [
                Item(one.user, one.question) for one in draw_sample(originals, size, seed).questions
            ]
        if not self._items:
            raise CueforgeError(f"{store.url} has no questions to review.")
        self.app = app = create_app()
        app.register_error_handler(CueforgeError, _explain)
        app.register_error_handler(OSError, _explain)
        app.add_url_rule("/", "page", lambda: send(render("review", "index.html")))
        app.add_url_rule("/static/<name>", "static", _static)
        app.add_url_rule("/media/<path:name>", "medium", self._medium)
        app.add_url_rule("/question", "question", self._question)
        app.add_url_rule("/decide", "decide", self._decide, methods=["POST"])

    def _read(self) -> Review:
        """Return the review as it is now. The split is read again only if a command has changed it."""
        version = [self._store.read(name) for name in (MANIFEST, APPLIED) if self._store.exists(name)]
        if version != self._version:
            self._originals = Originals(self._store)
            self._catalog = self._originals.split.users[0].catalog()
            self._items, self._version = self._sample or population(self._originals), version
        return Review(self._originals)

    def _medium(self, name: str) -> Response:
        path = f"media/{name}"
        return send(playable(self._store, path) or playable(self._store / KEPT, path))

    def _is_open(self, review: Review, item: Item) -> bool:
        """A sample needs its own verdict on every question, even on one that is dropped with its group."""
        if self._sample:
            return is_good(review.verdicts.get(item)) is None
        return item not in review.verdicts and item not in review.dropped

    def _next_open(self, review: Review, after: int) -> int | None:
        order = [*range(after + 1, len(self._items)), *range(after + 1)]
        return next((at for at in order if self._is_open(review, self._items[at])), None)

    def _question(self) -> Response:
        """Show the question `at`, or else the first undecided one after `after`."""
        with self._lock:
            review, at = self._read(), request.args.get("at", type=int)
            if at is None:
                after = min(request.args.get("after", -1, type=int), len(self._items) - 1)
                found = self._next_open(review, after)
                at = after if found is None else found
            return self._show(review, max(0, min(at, len(self._items) - 1)))

    def _show(self, review: Review, at: int) -> Response:
        item, originals = self._items[at], review.originals
        if item.user not in originals.family_of or item.question not in originals[item.user].own.key:
            abort(HTTPStatus.CONFLICT, "The split was generated again. Start `cueforge view --review` again.")
        view, summary = view_of(review, item, as_generated=bool(self._sample)), totals(review)
        verdict, undecided = review.verdicts.get(item), sum(self._is_open(review, one) for one in self._items)
        fragment = render(
            "review_question",
            "index.html",
            view=view,
            item=item,
            at=at,
            total=len(self._items),
            undecided=undecided,
            is_open=self._is_open(review, item),
            in_sample=bool(self._sample),
            verdict=verdict,
            with_group=review.dropped.get(item) == DROPPED_WITH_GROUP,
            counts=counts_in_words(summary) if summary else "",
            rate=rate_in_words(summary.sample) if summary and summary.sample else "",
            to_run=command(self._store).strip("`") if summary and is_pending(review) else "",
            no_remake=why_not(self._store, originals[item.user]),
        )
        return jsonify(
            html=fragment.body.decode(),
            at=at,
            total=len(self._items),
            about={"user": item.user, "question": item.question, "fingerprint": view.fingerprint},
            decided=bool(verdict),
            reworded=view.question != view.original,
        )

    def _decide(self) -> Response:
        """Add a decision to the file, and show the next undecided question, or the same after a remake or an undo."""
        given = request.get_json()
        entry: Decision = parse("review", [given], "the decision")[0].model_copy(update={"reviewer": self._reviewer})
        item = Item(entry.user, entry.question)
        with self._lock:
            before = self._read()
            now = before.originals[item.user].fingerprint(item.question) if item in self._items else None
            if now != (entry.fingerprint or "").removesuffix("-remade"):
                abort(HTTPStatus.CONFLICT, "The question has changed since it was shown. Reload the page.")
            if entry.decision == "remake" and (reason := why_not(self._store, before.originals[item.user])):
                abort(HTTPStatus.CONFLICT, f"It cannot be made again: {reason}.")
            # After a save that timed out, the same decision may arrive twice.
            entries, verdict = before.file.entries, before.verdicts.get(item)
            was_tried = verdict and verdict.remakes and verdict.remakes[-1].key in before.originals.applied.takes
            is_repeat = entries[-1:] == (entry,) and not (entry.decision == "remake" and was_tried)
            review = before if is_repeat else self._add(before, entry, item)
            at = self._items.index(item)
            following = None if entry.decision in ("remake", "undo") else self._next_open(review, at)
            return self._show(review, at if following is None else following)

    def _add(self, before: Review, entry: Decision, item: Item) -> Review:
        review = Review(before.originals, before.file.adding(entry))
        try:
            check_wordings(review, self._catalog, [item])
        except InvalidData as error:
            abort(
                HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(fault.message.partition(": ")[2] for fault in error.faults)
            )
        if DecisionFile.read(self._store) != before.file:
            abort(HTTPStatus.CONFLICT, f"{DECISIONS} was edited at this moment. Decide again.")
        self._store.write(DECISIONS, review.file.text.encode())
        return review


def _static(name: str) -> Response:
    return send(
        Content((files("cueforge.viewer.review") / name).read_bytes(), _STATIC[name]) if name in _STATIC else None
    )


def _explain(error: Exception) -> Response:
    """The reviewer sees the gold anyway, so the page may show any message."""
    return plain(str(error), HTTPStatus.CONFLICT)
