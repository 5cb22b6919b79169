### The window itself, its text fields and the clipboard.

window_unavailable = cannot open a window: Warren needs a display and a graphics driver. The system said: { $cause }
window_lost = the window was closed by a fault in its graphics
