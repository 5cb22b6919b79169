### Phones as pads.

## As a device

device_phone = Phone { $number }
# Two short lines on a player's card.
card_phone_change = Tap “{ phone_change }” on the phone
card_phone_choices = to choose these
card_phone_away = The phone is away
card_phone_covered = A bot will cover
menu_hint_phone = A phone has the menus. Any key takes them back.

## The screen with the QR code

phones_heading = Phones as pads
phones_invitation = Scan the code, or type this in a phone's browser:
phones_hint = Phones must be on the same Wi-Fi as this computer. They need no app and no internet.
phones_choosing = { $count ->
        [one] One phone is choosing a bunny…
       *[other] { $count } phones are choosing bunnies…
    }
phones_other_address = Try another address
phones_other_address_hint = This computer is on { $count } networks. Phones need the address that is on their Wi-Fi.
phones_away = { $name } (away)
phones_remove_hint = Takes { $name } out of the game.
phones_remove_question = Take { $name } out?
phones_remove_detail = The code changes, and that phone has to scan it again to come back.
phones_remove_other_detail = This player is not on a phone. Their bomb button brings them back.
phones_remove_yes = Yes, take out
phones_remove_no = No, keep
phones_checks_heading = If a phone cannot get in, check that:
phones_checks =
    • the phone is on this computer's Wi-Fi, not on mobile data
    • that is not a guest network, which keeps devices apart
    • no VPN is on, here or on the phone
    • this computer's firewall lets in TCP port { $port }
phones_no_network = This computer is on no network, so no phone can reach it. Connect it to the Wi-Fi, or to a phone's hotspot.
phones_cannot_listen = Phones cannot join: { $cause }
phones_try_again = Try again
phones_joined = { $name } has joined by phone.
phones_left = { $name } has left.
server_page_wrong_secret = That address is not quite right. Compare it with the big screen, or scan the code there.
server_page_too_many_guesses = That was too many wrong addresses. Wait a few seconds, and try again.

## The page on the phone

phone_connecting = Looking for the game…
phone_lost = Reconnecting… Is the game still on, and this phone on its Wi-Fi?
phone_replaced = You are playing in another tab.
phone_play_here = Play here
phone_removed = This phone was taken out of the game. To join again, scan the new code on the big screen.
phone_expired = The code has changed. Scan the new one on the big screen.
phone_name = Your name
phone_taken = Taken
phone_join = Join
phone_change_heading = Change your name, your bunny or your help.
phone_lives = Lives
phone_change = Change
phone_take_menus = Use the menus
phone_pause = Pause
phone_hop = Hop
phone_choose = Choose
phone_back = Back

## What the page says is going on

phone_note_pick = Tap a bunny, and you are in.
phone_note_full = The game is full. You can join when somebody leaves.
phone_note_joined = You are in! Look at the big screen.
phone_note_idle = Wait for the match, or tap “{ phone_take_menus }”.
phone_note_paused = The game is paused.
phone_note_menus = You have the menus. Move with the stick.
phone_note_paused_online = The match goes on. A bot plays for you while the menu is up.
phone_note_won = You won!
phone_note_demo = Press the bomb button to jump in.
phone_note_next_match = A match is on. You play in the next one.
