//! A minimal STUN server, which tells a machine how its address looks from outside its router.

use std::net::SocketAddr;

use rtc_stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Message};
use rtc_stun::xoraddr::XorMappedAddress;
use tokio::net::UdpSocket;

pub async fn answer(socket: UdpSocket) {
    let mut buffer = [0; 1500];
    loop {
        // An error is about one datagram only, such as an earlier answer that bounced, so it is ignored.
        if let Ok((length, from)) = socket.recv_from(&mut buffer).await
            && let Some(response) = respond(&buffer[..length], from)
        {
            _ = socket.send_to(&response, from).await;
        }
    }
}

/// The answer to a binding request. It has no optional attributes, so that a request with a forged sender gets little
/// amplification.
fn respond(datagram: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
    let mut request = Message::new();
    request.unmarshal_binary(datagram).ok().filter(|()| request.typ == BINDING_REQUEST)?;
    let seen = XorMappedAddress { ip: from.ip().to_canonical(), port: from.port() };
    let mut response = Message::new();
    response.build(&[Box::new(BINDING_SUCCESS), Box::new(request.transaction_id), Box::new(seen)]).ok()?;
    Some(response.raw)
}
