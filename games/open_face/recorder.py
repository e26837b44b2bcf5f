"""Takes down a deal of Open Face, and remembers who plays the next one in Fantasyland."""

from collections.abc import Mapping

from scorepad.games.explanation import held
from scorepad.games.open_face.scoring import OpenFaceOutcome
from scorepad.games.recorder import Form, OpenDeal, Question, amounts_of, spelled
from scorepad.games.rows.recorder import RowRecorder
from scorepad.schemas.deals import Deals
from scorepad.scoring.outcome import Outcome


class OpenFaceRecorder(RowRecorder):
    """Adds `fantasyland` to the line of a player who earned it in the deal before."""

    examples = (
        *RowRecorder.examples[:2],
        ("foul", "a foul whose cards are not kept"),
        ("..., stack 20", "after the rows: the money held, at table stakes"),
        ("..., discards 2h 7c", "after the rows: the cards thrown away"),
    )

    def player_text(self, deal: OpenDeal, player: str) -> str:
        text = super().player_text(deal, player)
        if player in deal.carried and "fantasy" not in text.casefold():
            return f"{text}, {deal.carried[player]}"
        return text

    def question(self, deal: OpenDeal, read: Deals) -> Question | None:
        question = super().question(deal, read)
        if question and question.player in deal.carried:
            return question._replace(prompt=f"{question.prompt} (in Fantasyland)")
        return question

    def form(self, read: Deals, seat: int) -> Form:
        form, discards = super().form(read, seat), held(read.seats["discards"][seat])
        marks = ["fantasyland"] if read.seats["in_fantasyland"][seat] else []
        stack = amounts_of(read, seat, stack="stack")
        return form._replace(
            filled=form.filled._replace(words=[*form.filled.words, *marks], amounts=stack),
            marks=["fantasyland"],
            amounts={"stack": "Stack, at table stakes"},
            kept={**form.kept, "discards": spelled(discards, read)} if discards else form.kept,
        )

    def carried(self, outcome: Outcome) -> Mapping[str, str]:
        if not isinstance(outcome, OpenFaceOutcome):
            return {}
        seats = outcome.batch.seats_of(0)
        return {outcome.batch.player(s): "fantasyland" for s in seats if outcome.fantasyland[s]}
