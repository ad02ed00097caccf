"""What a pupil can do in a workshop: join, answer, see their own answers, and withdraw."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ...files import fingerprint
from . import store as workshops
from .store import Answer, ClosedError, Workshop
from .tasks import Taken, answers_from

# A phone that drops its cookie looks like a room of equal tablets behind one address. So that is
# allowed more seats than a class needs, and fewer than there are.
SEATS_OF_ONE_DEVICE = 200
# By join code and device. It is never stored, as it comes from a network address.
_pupils_of: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
_seating = threading.Lock()


@dataclass(frozen=True)
class Seat:
    workshop: Workshop
    # Made from the browser's token and the code, so that two workshops cannot be linked by it.
    pupil: str
    # The same for browsers that cannot be told apart without their tokens.
    device: str

    def has_joined(self) -> bool:
        return workshops.has_joined(self.workshop.join_code, self.pupil)

    def join(self) -> None:
        workshops.join(self.workshop.join_code, self.pupil)

    def answers(self) -> dict[tuple[str, str], Answer]:
        own = workshops.answers(self.workshop, self.pupil)
        return {(answer.task, answer.item): answer for answer in own}

    def answer(self, task: str, language: str, typed: Mapping[str, str]) -> Taken:
        """On the disk when this returns."""
        join_code = self.workshop.join_code
        taken = answers_from(self.workshop, self.pupil, task, language, typed)
        with _seating:
            alike = _pupils_of[join_code, self.device]
            if len(alike) >= SEATS_OF_ONE_DEVICE:
                self._require_seat_among(alike)
            workshops.save(join_code, self.pupil, taken.answers)
            alike.add(self.pupil)
        return taken

    def _require_seat_among(self, alike: set[str]) -> None:
        seated = workshops.seated(self.workshop.join_code)
        alike &= seated
        if self.pupil not in seated and len(alike) >= SEATS_OF_ONE_DEVICE:
            raise ClosedError("Too many have answered from this device. Please tell your teacher.")

    def withdraw(self) -> None:
        workshops.remove_pupils(self.workshop.join_code, self.pupil)


def pupil_ids(token: str) -> list[str]:
    """What this browser is called in each workshop that still exists."""
    return [fingerprint(join_code, token) for join_code in workshops.join_codes()]


def seat(join_code: str, token: str, device: str = "") -> Seat | None:
    workshop = workshops.find(join_code)
    return Seat(workshop, fingerprint(workshop.join_code, token), device) if workshop else None
