//! Does the I/O for the [`SignallingClient`] and the [`Mesh`]: it feeds them what arrives, and runs their commands.

use std::collections::BTreeMap;
use std::task::{Context, Poll};
use std::time::Duration;

use super::inbox::Inbox;
use super::platform::WebSocket;
use super::signalling::{ClientMessage, Ice, RoomLink, ServerMessage, SignallingClient, SocketCommand, to_json};
use super::webrtc::{Call, CallCommand, CallEvent, IceServers, Mesh};
use super::{Channel, Incoming, MAX_PACKET_BYTES, Machine, NoRoute, Outgoing};

pub struct EventLoop {
    /// Where the WebSocket goes.
    socket_url: RoomLink,
    pub client: SignallingClient,
    mesh: Mesh,
    socket: Option<WebSocket>,
    ice: Ice,
    calls: BTreeMap<Machine, Call>,
    pub inbox: Inbox,
    now: Duration,
}

impl EventLoop {
    pub fn new(socket_url: RoomLink, client: SignallingClient) -> Self {
        Self {
            socket_url,
            mesh: Mesh::new(client.me()),
            client,
            socket: None,
            ice: Ice::default(),
            calls: BTreeMap::new(),
            inbox: Inbox::default(),
            now: Duration::ZERO,
        }
    }

    pub fn send(&mut self, Outgoing { to, channel, bytes }: Outgoing) {
        // If our caller has not yet polled this call's `Connected`, the packet was meant for an earlier call.
        if let Some(call) = self.calls.get_mut(&to)
            && !self.inbox.holds_connection_to(to)
            && bytes.len() <= MAX_PACKET_BYTES
        {
            call.send(channel, bytes);
        }
    }

    pub fn no_route(&self) -> Option<NoRoute> {
        self.mesh.is_unreachable(self.now).then_some(NoRoute { has_relay: self.ice.relay.is_some() })
    }

    pub fn say_goodbye(&mut self) {
        self.client.leave();
        self.calls.values_mut().for_each(Call::say_goodbye);
    }

    pub fn is_connected(&self) -> bool {
        self.calls.values().any(Call::is_connected)
    }

    /// Does all that can be done now. It is to be called when `context` wakes, and several times a second.
    pub fn poll(&mut self, context: &mut Context, now: Duration) {
        self.now = now;
        // The calls come first. If this process was paused, they would seem silent until their packets were read.
        self.poll_calls(context);
        self.run_commands();
        while let Some(Poll::Ready(message)) = self.socket.as_mut().map(|socket| socket.poll(context)) {
            match message.map(|text| self.client.hear(&text, now)) {
                Ok(Some(message)) => self.hear(message),
                Ok(None) => {}
                Err(error) => self.client.lose(error, now),
            }
            self.run_commands_and_wake(context);
        }
        self.client.tick(now);
        self.mesh.tick(now, self.client.is_joined());
        self.run_commands_and_wake(context);
    }

    fn hear(&mut self, message: ServerMessage) {
        if let ServerMessage::Welcome { ice, .. } | ServerMessage::Pong(ice) = &message {
            self.ice.clone_from(ice);
        }
        self.mesh.hear(message, self.now);
    }

    fn poll_calls(&mut self, context: &mut Context) {
        let mut signals = Vec::new();
        for (&machine, call) in &mut self.calls {
            while let Some(event) = call.poll(context, self.now) {
                match event {
                    CallEvent::Signal(signal) => {
                        signals.push(signal);
                        continue;
                    }
                    CallEvent::Connected => self.inbox.push(Incoming::Connected(machine)),
                    CallEvent::Packet(_, bytes) if self.inbox.has_room_for(machine) => {
                        self.inbox.push(Incoming::Packet(machine, bytes));
                    }
                    CallEvent::Packet(Channel::Unreliable, _) | CallEvent::SignOfLife => {}
                    CallEvent::Packet(Channel::Reliable, _) | CallEvent::Ended => {
                        self.mesh.hang_up(machine);
                        break;
                    }
                }
                self.mesh.heard_from(machine, self.now);
            }
        }
        if self.client.is_joined() {
            signals.iter().for_each(|signal| self.tell_server(signal));
        }
    }

    /// A new socket or call can wake this loop only after it has been polled once, so this asks for another round.
    fn run_commands_and_wake(&mut self, context: &mut Context) {
        if self.run_commands() {
            context.waker().wake_by_ref();
        }
    }

    /// Runs the commands that the client and the mesh have queued, and returns whether there were any.
    fn run_commands(&mut self) -> bool {
        let mut had_commands = false;
        while let Some(command) = self.client.next_command() {
            had_commands = true;
            match command {
                SocketCommand::Open => self.socket = Some(WebSocket::open(self.socket_url.to_string())),
                SocketCommand::Send(message) => self.tell_server(&message),
                SocketCommand::Close => self.socket = None,
            }
        }
        while let Some(command) = self.mesh.next_command() {
            had_commands = true;
            match command {
                CallCommand::Start { with, call, is_dialling } => {
                    self.calls.insert(with.machine, Call::start(with, call, is_dialling, self.ice_servers()));
                }
                CallCommand::Pass(machine, signal) => {
                    _ = self.calls.entry(machine).and_modify(|call| call.pass(&signal))
                }
                CallCommand::HangUp(machine) => {
                    if self.calls.remove(&machine).is_some_and(|call| call.is_connected()) {
                        self.inbox.push(Incoming::Disconnected(machine));
                    }
                }
            }
        }
        had_commands
    }

    fn tell_server(&mut self, message: &ClientMessage) {
        if let Some(socket) = &mut self.socket {
            socket.send(to_json(message));
        }
    }

    /// The STUN and TURN servers for a call. Warren contacts no host that the user did not name, so only the ports
    /// come from the room server.
    fn ice_servers(&self) -> IceServers {
        let mut config = IceServers::default();
        let Some(host) = self.socket_url.server.remote_host() else { return config };
        config.urls.extend(self.ice.stun_port.map(|port| format!("stun:{host}:{port}")));
        let is_word = |word: &str| (1..=128).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_graphic());
        if let Some(relay) = self.ice.relay.as_ref().filter(|it| is_word(&it.username) && is_word(&it.password)) {
            // WebRTC prefers the first URL. UDP comes first, since there a lost packet does not hold up later ones.
            config.urls.extend(["udp", "tcp"].map(|it| format!("turn:{host}:{}?transport={it}", relay.port)));
            (config.username, config.credential) = (relay.username.clone(), relay.password.clone());
        }
        config
    }
}
