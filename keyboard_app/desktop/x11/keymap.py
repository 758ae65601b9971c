"""A keyboard's layout, as the applications read it."""

from ctypes import c_char_p, c_int, c_uint16, c_uint32, c_void_p
from functools import cache, cached_property

from keyboard_app.desktop.linux.xkb import ALT_GR_MASK, MASKS, context, function, is_modifier, symbol_of, xkb
from keyboard_app.errors import ForetypeError
from keyboard_app.keys import Chord
from keyboard_app.translation import tr

CODES = range(9, 256)
_LEVELS = (0, MASKS["shift"], ALT_GR_MASK, ALT_GR_MASK | MASKS["shift"])
_TOP_ROW = dict(zip("1234567890", range(10, 20), strict=True))
_ALT_GR_SYMBOL = 0xFE03
_X11 = "libxkbcommon-x11.so.0"
# Browsers take the keys beyond these for media keys, whatever their symbols.
_ORDINARY_CODES = range(9, 136)
_KEY_DOWN = 1
# Parts of libxkbcommon's state.
_HELD_MODIFIERS, _LOCKED_MODIFIERS, _LOCKED_GROUP = 1, 4, 64


class Keymap:
    def __init__(self, device: int) -> None:
        load = function(_X11, "xkb_x11_keymap_new_from_device", c_void_p, c_void_p, c_void_p, c_int, c_int)
        keymap = load(context(), _connection(), device, 0)
        if not keymap:
            raise ForetypeError(tr("Cannot read the keyboard layout from the X server."))
        self._state = xkb("state_new", c_void_p, c_void_p)(keymap)
        xkb("keymap_unref", None, c_void_p)(keymap)
        self._places: dict[int, dict[int, tuple[int, int]]] = {}
        self._masks: dict[int, dict[int, int]] = {}

    def __del__(self) -> None:
        xkb("state_unref", None, c_void_p)(getattr(self, "_state", None))

    def symbol(self, code: int, modifiers: int, group: int) -> int:
        return self._symbols([code], modifiers, group)[0]

    def find(self, symbol: int, group: int) -> tuple[int, int] | None:
        """The key and modifiers that give the symbol while no lock is on."""
        if group not in self._places:
            places = self._places[group] = {}
            for modifiers in _LEVELS:
                if not modifiers & ALT_GR_MASK or _ALT_GR_SYMBOL in places:
                    for code, found in zip(CODES, self._symbols(CODES, modifiers, group), strict=True):
                        if code in _ORDINARY_CODES or found >= 0xFE00:
                            places.setdefault(found, (code, modifiers))
        return self._places[group].get(symbol)

    def shortcut_key(self, chord: Chord, group: int) -> tuple[int, int] | None:
        """Applications take Ctrl with a Greek letter for the Latin one on the same key."""
        if chord.code is not None:
            return chord.code, 0
        places = (self.find(symbol_of(chord.key), other) for other in (group, 0, 1, 2, 3))
        return next((place for place in places if place), None)

    def captured_key(self, chord: Chord, group: int) -> tuple[int, int] | None:
        return (_TOP_ROW[chord.key], 0) if chord.key in _TOP_ROW else self.shortcut_key(chord, group)

    def modifier_keys(self, modifiers: int) -> list[int]:
        symbols = {mask: symbol_of(name) for name, mask in MASKS.items()} | {ALT_GR_MASK: _ALT_GR_SYMBOL}
        places = (self.find(symbol, 0) or self.find(symbol, 1) for mask, symbol in symbols.items() if modifiers & mask)
        return [place[0] for place in places if place]

    def modifier_masks(self, group: int) -> dict[int, int]:
        """The keys that act for as long as they are held, and the modifiers that each gives."""
        if group not in self._masks:
            symbols = zip(CODES, self._symbols(CODES, 0, group), strict=True)
            masks = {code: self._mask_of(code, group) for code, symbol in symbols if is_modifier(symbol)}
            self._masks[group] = {code: mask for code, mask in masks.items() if mask is not None}
        return self._masks[group]

    @cached_property
    def unused(self) -> list[int]:
        plain, shifted = self._symbols(CODES, 0, 0), self._symbols(CODES, MASKS["shift"], 0)
        return [code for code, *symbols in zip(CODES, plain, shifted, strict=True) if not any(symbols)]

    def _mask_of(self, code: int, group: int) -> int | None:
        """None for a key that locks something."""
        state = xkb("state_new", c_void_p, c_void_p)(xkb("state_get_keymap", c_void_p, c_void_p)(self._state))
        xkb("state_update_mask", c_int, c_void_p, *[c_uint32] * 6)(state, 0, 0, 0, 0, 0, group)
        changes = xkb("state_update_key", c_int, c_void_p, c_uint32, c_int)(state, code, _KEY_DOWN)
        mask = xkb("state_serialize_mods", c_uint32, c_void_p, c_int)(state, _HELD_MODIFIERS)
        xkb("state_unref", None, c_void_p)(state)
        return None if changes & (_LOCKED_MODIFIERS | _LOCKED_GROUP) else mask

    def _symbols(self, codes: list[int] | range, modifiers: int, group: int) -> list[int]:
        xkb("state_update_mask", c_int, c_void_p, *[c_uint32] * 6)(self._state, modifiers, 0, 0, 0, 0, group)
        one = xkb("state_key_get_one_sym", c_uint32, c_void_p, c_uint32)
        return [one(self._state, code) for code in codes]


class Keymaps(dict[int, Keymap]):
    """By device. An entry is dropped when its layout changes, and read again when it is next needed."""

    def __missing__(self, device: int) -> Keymap:
        self[device] = Keymap(device)
        return self[device]


@cache
def _connection() -> int:
    connection = function("libxcb.so.1", "xcb_connect", c_void_p, c_char_p, c_void_p)(None, None)
    set_up = function(_X11, "xkb_x11_setup_xkb_extension", c_int, c_void_p, c_uint16, c_uint16, c_int, *[c_void_p] * 4)
    if not set_up(connection, 1, 0, 0, None, None, None, None):
        raise ForetypeError(tr("Cannot read the keyboard layout from the X server."))
    return connection
