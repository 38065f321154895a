"""The slots' colours, which are Okabe and Ito's, for colour-blind readers."""

from .document import Slot

SLOT_COLOURS = {
    Slot.ACTION: "#d55e00",
    Slot.TIME: "#cc79a7",
    Slot.LOCATION: "#009e73",
    Slot.HUMAN: "#3d9be0",
    Slot.NON_HUMAN: "#d9c400",
}
