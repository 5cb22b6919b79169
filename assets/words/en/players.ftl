## "Who is playing?"

gather_heading = Who is playing?
gather_done = That's everyone!
gather_watch = Just watch
gather_hint = Your bomb button joins, and your action button leaves. Left and right pick a bunny; down is for your name and help.
gather_touch_hint = Tap your bunny, your name or your help to change it.
gather_phones = Use phones (P)
gather_phones_hint = Shows a code to scan. Any phone on this Wi-Fi is then a pad, with no app.
gather_invite_keys = Press { $key } to join
gather_invite_pad = Pad { $number }: press { $button }
gather_invite_touch = Tap to join
gather_plug_in = Plug in a pad
gather_scan = Join with a phone
gather_latecomer = { $device } has joined.
gather_full = All { $most } seats are taken.

## A player's own card.

card_name_hint = Press { $bomb } to give yourself a name.
card_spelling_hint = { $bomb } picks a letter, and { $action } rubs one out. Pick the tick when you are done.
card_help_hint = Left and right choose. Any help is a shield, and your own bombs cannot hurt you. More of it adds lives.
# The grid from which a pad spells a name. Three more keys follow, and a row has six.
card_letters = ABCDEFGHIJKLMNOPQRSTUVWXYZ-

## The steps of help for one player.

help_step_none = No help
help_step_little = A little help
help_step_lots = Lots of help
help_step_most = All the help
