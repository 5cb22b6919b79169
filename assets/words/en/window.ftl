### The window itself, its text fields and the clipboard.

window_unavailable = cannot open a window: Warren needs a display and a graphics driver. The system said: { $cause }
window_lost = the window was closed by a fault in its graphics

field_hint = Type, or paste with Ctrl+V   •   Enter to keep it   •   Esc to leave it as it was
field_paste_here = Paste it here

clipboard_copied = Copied { $text }
clipboard_not_copied = Nothing could be copied: { $cause }
clipboard_empty = There is no text on the clipboard.
clipboard_copy_by_hand = Copy this link, and send it to your friends:
