"""The ready-made agendas, by their length: a number of minutes, or `day`."""

from collections.abc import Mapping
from functools import cache

from lab import bundle
from lab.classroom.agenda.items import Agenda, Item
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.sim.words import Format


class PlanFile(Format):
    plans: dict[str, tuple[Item, ...]]


@cache
def plans() -> Mapping[str, Agenda]:
    return {name: Agenda(items) for name, items in validate(read_document(bundle.PLANS), PlanFile).plans.items()}
