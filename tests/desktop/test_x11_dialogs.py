"""Which windows of other programs count as dialogs."""

from Xlib import X, Xatom

from keyboard_app.desktop.protocol import DialogAt, Rect


def test_only_dialogs_are_reported_and_not_tool_windows(desktop, line):
    display = desktop.hands.display

    def show(*kinds, owner=None):
        window = display.screen().root.create_window(50, 50, 300, 200, 0, X.CopyFromParent)
        atoms = [display.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in kinds]
        if atoms:
            window.change_property(display.get_atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32, atoms)
        if owner:
            window.set_wm_transient_for(owner)
        window.map()
        display.sync()
        desktop.wait_for(lambda: window.get_attributes().map_state == X.IsViewable)
        line.link.activate(window.id)
        desktop.wait_for(lambda: line.field.window == window.id)
        return window

    line.link.keyboard_at(1, Rect(0, 500, 1280, 300))
    main = show()
    others = [show(*kinds, owner=main) for kinds in (["UTILITY", "NORMAL"], ["TOOLBAR"], ["MENU"])]
    dialogs = [show(*kinds, owner=main) for kinds in (["DIALOG"], ["NORMAL"], [])]
    desktop.wait_for(lambda: dialogs[-1].id in [dialog.window for dialog in line.all(DialogAt)])
    assert {dialog.window for dialog in line.all(DialogAt)} - {0} == {dialog.id for dialog in dialogs}
    for window in (*dialogs, *others, main):
        window.destroy()
    display.sync()
