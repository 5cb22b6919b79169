### What happens in a room, and what can go wrong there.

## Links and room codes

-example_link = ws://192.168.1.20:3536/K7QM4XWD9
# The cause is one of the `address_` messages.
link_not_an_address = That is not an address: { $cause }. A link looks like { -example_link }
address_too_long = it is longer than { $most } bytes
address_other_scheme = it must begin with ws:// or wss://
address_has_credentials = it has a user's name or a password in it
address_no_host = it names no host
address_bad_host = no host has such a name
address_bad_port = its port is not a number from 0 to 65535
link_no_code = A link has a server and then a room code, like { -example_link }
room_code_character = A room code has only the letters A to Z and digits, and this one has { $character }.
room_code_length = A room code has { $least } to { $most } letters and digits, and this one has { $length }.
# The option is one such as `seed`, from after the # of the page's address.
link_wrong_option = The { $option } in this link is wrong: { $cause }

## Reaching the room server

# The cause is one of the `unreachable_` messages, or the system's own words.
server_unreachable = Cannot reach the room server at { $server }: { $cause }. Check the link, and that the host or server is running.
unreachable_nothing_listening = nothing is listening there
unreachable_timed_out = it does not answer
unreachable_closed = it closed the connection
unreachable_redirected = it redirects (should it be wss://?)
unreachable_proxy = its proxy says { $status }
unreachable_tls = no secure connection ({ $cause })
unreachable_unknown = no Warren server answers there
server_not_warren = What answers at { $server } is not a Warren server. Check the link.

## The room server's refusals

refused_other_protocol = The server runs another version of Warren. Update whichever is older, the server or your game.
refused_other_game = That room plays another version of Warren: it has { $theirs }, and you have { $ours }.
refused_no_such_room = There is no such room. Check the link, and that the host still has the room open.
refused_code_taken = That room code is taken. Choose another.
refused_room_full = The room is full: it has { $most } playing machines. You can still watch.
refused_too_many_spectators = The room is full: it has { $most } spectators.
refused_server_full = The server has as many rooms as it can hold. Try again later.
refused_too_many_connections = The server has too many connections from your address.
refused_too_many_guesses = Too many room codes were tried from your address. Wait a minute, and try again.
refused_too_fast = The server was sent messages too quickly.
refused_idle = The server heard nothing for too long.
refused_unreadable = The server was sent a message that it cannot read.
refused_replaced = Another copy of the game has taken this one's place in the room.

## Why a machine cannot go on in a room

online_own_server = Cannot open a room: { $cause }.
online_no_network = Cannot start the network: { $cause }.
online_turned_away = There is no seat for you, as the room is full. You can join to watch.
online_left_out = The match has begun without you, as the room is full. You can join to watch.
no_route = Found the room, but no route to the other players. A router or firewall is in the way. Try another network, let Warren use UDP in your firewall, or use a room server that has a TURN relay.
no_route_with_relay = Found the room, but no route to the other players. Not even the server's relay got through. Try another network, turn off any VPN, or let Warren use UDP in your firewall.

## Why nothing is happening

wait_finding_room = Looking for the room…
wait_connecting = Connecting to the others…
wait_server_gone = The room's server has gone, so nobody else can join.
wait_negotiating = Waiting for the others…
wait_catching_up = Catching up…
wait_deserted = The players have left, or cannot be reached.
wait_retired = This machine's game differed from the others' again (`{ $field }` at tick { $tick }), so a bot has taken over.
start_nobody_seated = Nobody has taken a seat.
start_impossible = The match cannot start: { $cause }.

## Notices in a match. `$players` is a list of the names on one machine, and `$count` is its length.

notice_away =
    { $count ->
        [one] { $players } is away, so a bot takes over.
       *[other] { $players } are away, so bots take over.
    }
notice_back =
    { $count ->
        [one] { $players } is back in the match.
       *[other] { $players } are back in the match.
    }
notice_desync = The game of { $players } differed (`{ $field }` at tick { $tick }). A report is in { $path }
notice_desync_not_saved = The game of { $players } differed (`{ $field }` at tick { $tick }). No report could be saved: { $cause }
notice_recording_stopped = The match goes on, but is not being recorded: { $cause }

## The room server

server_cannot_listen = cannot listen on { $protocol } { $address }: { $cause }
server_not_a_bundle = this is not the game's web bundle: make one with scripts/web
server_page_about = This is a Warren room server. To join a room, give its link to the game: warren join LINK
server_page_not_found = There is no such page.
serve_few_files = The system allows only { $files } open files, and so about as many connections.
serve_listening = Listening on { $bound }. Open a room with: warren host --server { $address }
serve_bad_secret = the file must hold the relay's secret alone, on one line

## `--headless` and `warren nettest`

# It follows `peer 0: ` in nettest's output.
peer_statistics =
    tick { $tick }, checksum { $checksum }, { $rollbacks ->
        [one] 1 rollback
       *[other] { $rollbacks } rollbacks
    } (deepest { $deepest }), { $stalls ->
        [one] 1 stall
       *[other] { $stalls } stalls
    } after the first second and { $first_second_stalls } in it, { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }, longest pause { $pause } ms
headless_desync = the peers were out of step at tick { $tick }
nettest_peer = peer { $peer }: { $statistics }
nettest_peer_left = peer { $peer }: { $statistics }, left
nettest_desync = desync: `{ $field }` differed on peer { $peer } at tick { $tick }
nettest_hung = the match hung at tick { $tick }
nettest_bad_recording = the recording of peer { $peer } does not verify: { $cause }
nettest_different_states = the peers ended on different states
nettest_fault_form = write it like 1@300, or 1@300+2000 for one that lasts (at most { $most } ms)
nettest_percentage = a percentage is from 0 to 100
nettest_too_many_spectators = --watch: a room has at most { $most } spectators
nettest_no_such_peer = --{ $option }: the peers are 0 to { $last }
nettest_no_such_tick = --{ $option }: the ticks are 1 to { $last }
nettest_wrong_form = --{ $option }: see `warren nettest --help` for its form
