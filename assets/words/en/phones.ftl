### Phones as pads.

## As a device

device_phone = Phone { $number }
menu_hint_phone = A phone has the menus. Any key takes them back.
