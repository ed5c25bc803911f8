"""From an agenda and a method's scores to chapters. This is the way into the folder.

`entries` flattens the agenda, `clues` finds what speaks for each entry, and `blocks` divides the talk. From the
`evidence`, the `model` says how likely each block is to be on each entry, and `pieces` decides.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from fastseg.agenda.matching.blocks import Blocks
from fastseg.agenda.matching.clues import find_clues
from fastseg.agenda.matching.entries import Entries
from fastseg.agenda.matching.evidence import gather
from fastseg.agenda.matching.model import chances_of, shipped_model
from fastseg.agenda.matching.pieces import Piece, is_heard, make_pieces, mean_chance
from fastseg.picking.headings import DOUBTFUL_BELOW, AgendaItem, Heading
from fastseg.picking.scores import Request, Scores
from fastseg.terms.document import Document

# On meetings unlike the fitted ones, this share of the model's chance comes true. It was measured on the dev splits.
_TRUST = 0.95
# Where nothing of an item or of its sub-items is heard, its heading is a guess, however well the order fits.
_MOST_CONFIDENCE_UNHEARD = DOUBTFUL_BELOW - 0.05
# In tokens. Less than this between an item's start and its first sub-item's is only the announcement.
_LONGEST_ANNOUNCEMENT = 70
_DECIMALS = 2


def follow_agenda(
    agenda: Sequence[AgendaItem], document: Document, scores: Scores, request: Request
) -> tuple[Heading, ...]:
    """The chapters in order, the first at utterance 0. For a given agenda, the cost is linear in the transcript.

    An item that the meeting came back to has several chapters, and one that was not found has none. Talk outside the
    agenda is cut as the method would cut it, and has no title and no item.
    """
    network, rarities, _ = shipped_model()
    entries = Entries.of(agenda)
    blocks = Blocks.of(scores, request, len(entries.items), document)
    evidence = gather(entries, find_clues(entries, document, rarities), blocks)
    chances, _ = chances_of(network.odds(evidence, network.hidden(evidence)))
    pieces = list(make_pieces(entries, blocks, chances.stays, evidence.heard))
    own_cuts = blocks.starts[blocks.is_cut].tolist()
    if not any(piece.lineage for piece in pieces):
        return tuple(Heading(start) for start in (0, *own_cuts))
    return tuple(_chapters(entries, pieces, own_cuts))


def _chapters(entries: Entries, pieces: list[Piece], own_cuts: list[int]) -> Iterator[Heading]:
    for top_level, group in groupby(pieces, lambda piece: piece.lineage[:1]):
        run = list(group)
        if top_level:
            yield _heading(entries, run, depth=0, children=_sub_chapters(entries, run))
        else:
            # Between two pieces that are both outside the agenda, only the method's own cuts count.
            inside = own_cuts[bisect_right(own_cuts, run[0].start) : bisect_right(own_cuts, run[-1].start)]
            yield from (Heading(start) for start in (run[0].start, *inside))


def _sub_chapters(entries: Entries, pieces: list[Piece]) -> tuple[Heading, ...]:
    """Chapters have two levels, so an item of any deeper level is a sub-chapter too."""
    if all(len(piece.lineage) == 1 for piece in pieces):
        return ()
    first, *others = pieces
    if len(first.lineage) == 1 and first.length < _LONGEST_ANNOUNCEMENT:
        pieces = [others[0]._replace(start=first.start), *others[1:]]
    headings = []
    for lineage, run in groupby(pieces, lambda piece: piece.lineage):
        if len(lineage) == 1:
            headings += [Heading(piece.start) for piece in run]
        else:
            headings.append(_heading(entries, list(run), depth=-1))
    return tuple(headings)


def _heading(entries: Entries, run: list[Piece], depth: int, children: tuple[Heading, ...] = ()) -> Heading:
    """The heading of the pieces' entry of that depth, which is the top level or the deepest."""
    entry = run[0].lineage[depth]
    path = entries.paths[entry]
    number, *below = path[1:] or path
    confidence = round(_TRUST * mean_chance(run, depth), _DECIMALS)
    if not is_heard(run):
        confidence = min(confidence, _MOST_CONFIDENCE_UNHEARD)
    title = entries.items[entry].title
    return Heading(run[0].start, title, number, children, tuple(below), confidence, confidence < DOUBTFUL_BELOW)
