//! The WebSocket to the room server.

use std::io::ErrorKind;
use std::task::{Context, Poll};

use futures::{SinkExt, StreamExt};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::runtime::Task;
use crate::transport::signalling::MAX_SERVER_MESSAGE_BYTES;
use crate::transport::{SocketError, Unreachable};

/// Enough for the signals of a call to everyone at once.
const MAX_UNSENT: usize = 1024;
const MAX_UNREAD: usize = 64;

pub struct WebSocket {
    _task: Task,
    outgoing: Sender<String>,
    incoming: Receiver<Result<String, SocketError>>,
}

impl WebSocket {
    pub fn open(url: String) -> Self {
        let (outgoing, unsent) = channel(MAX_UNSENT);
        let (unread, incoming) = channel(MAX_UNREAD);
        let task = Task::spawn(async move {
            if let Err(error) = run(url, unsent, &unread).await {
                _ = unread.send(Err(classify(error))).await;
            }
        });
        Self { _task: task, outgoing, incoming }
    }

    /// Queues `text` to be sent. If the queue is full it is dropped, since a server that slow will soon time out
    /// anyway.
    pub fn send(&mut self, text: String) {
        _ = self.outgoing.try_send(text);
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<Result<String, SocketError>> {
        self.incoming.poll_recv(context).map(|it| it.unwrap_or_else(|| Err(classify(Error::ConnectionClosed))))
    }
}

async fn run(
    url: String,
    mut unsent: Receiver<String>,
    unread: &Sender<Result<String, SocketError>>,
) -> Result<(), Error> {
    let limit = Some(MAX_SERVER_MESSAGE_BYTES);
    let config = WebSocketConfig::default()
        .max_message_size(limit)
        .max_frame_size(limit)
        .read_buffer_size(MAX_SERVER_MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(8 * MAX_SERVER_MESSAGE_BYTES);
    let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, Some(config), true).await?;
    loop {
        tokio::select! {
            Some(text) = unsent.recv() => socket.send(Message::text(text)).await?,
            message = socket.next() => match message.transpose()? {
                Some(Message::Text(text)) => _ = unread.send(Ok(text.to_string())).await,
                Some(Message::Binary(_)) => _ = unread.send(Err(SocketError::NotWarren)).await,
                Some(Message::Close(_)) | None => return Ok(()),
                Some(_) => {}
            },
        }
    }
}

fn classify(error: Error) -> SocketError {
    use tokio_tungstenite::tungstenite::error::ProtocolError::{HandshakeIncomplete, ResetWithoutClosingHandshake};
    SocketError::Unreachable(match error {
        Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => Unreachable::NothingListening,
        // This is how rustls reports a failed handshake.
        Error::Io(error) if error.kind() == ErrorKind::InvalidData => Unreachable::Tls(error.to_string()),
        Error::Io(error) => Unreachable::System(error.to_string()),
        Error::Tls(error) => Unreachable::Tls(error.to_string()),
        Error::Http(response) if response.status().is_server_error() => {
            Unreachable::ProxyError(response.status().to_string())
        }
        Error::Http(response) if response.status().is_redirection() => Unreachable::Redirected,
        Error::ConnectionClosed | Error::Protocol(HandshakeIncomplete | ResetWithoutClosingHandshake) => {
            Unreachable::ClosedByServer
        }
        _ => return SocketError::NotWarren,
    })
}
