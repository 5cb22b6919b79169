//! IP addresses: that of a client, how many connections it has, and this machine's own on its network.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;

use super::lock;

/// The key for the per-address limits: an IPv4 address, or an IPv6 /64, which is what one home is given.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    /// None for loopback and the operator's proxies. They carry many clients, so they are not limited themselves.
    pub fn of_peer(ip: IpAddr, proxies: &[IpAddr]) -> Option<Self> {
        let ip = ip.to_canonical();
        (!ip.is_loopback() && !proxies.contains(&ip)).then(|| Self::new(ip))
    }

    /// The last address in `X-Forwarded-For`, which our proxy added. The client could have made up any before it.
    pub fn forwarded(headers: &HeaderMap) -> Option<Self> {
        let header = headers.get_all("x-forwarded-for").iter().next_back()?;
        let last = String::from_utf8_lossy(header.as_bytes()).rsplit(',').next()?.trim().parse();
        // Headers that cannot be read all count as one address, so that they cannot be used to escape the limits.
        Some(Self::new(last.unwrap_or(Ipv4Addr::UNSPECIFIED.into())))
    }

    pub fn new(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// How many connections each address has.
#[derive(Clone)]
pub struct ConnectionCounter {
    limit: usize,
    counts: Arc<Mutex<HashMap<ClientAddress, usize>>>,
}

/// One connection, counted until this is dropped.
pub struct ConnectionGuard(ConnectionCounter, Option<ClientAddress>);

impl ConnectionCounter {
    pub fn new(limit: usize) -> Self {
        Self { limit, counts: Arc::default() }
    }

    /// Counts one more connection. None if the address already has as many as it may.
    pub fn admit(&self, address: Option<ClientAddress>) -> Option<ConnectionGuard> {
        if let Some(address) = address {
            let mut counts = lock(&self.counts);
            let count = counts.get(&address).map_or(1, |count| count + 1);
            if count > self.limit {
                return None;
            }
            counts.insert(address, count);
        }
        Some(ConnectionGuard(self.clone(), address))
    }
}

impl Drop for ConnectionGuard {
    fn drop(&mut self) {
        let mut counts = lock(&self.0.counts);
        if let Some((address, count @ 2..)) = self.1.and_then(|address| counts.remove_entry(&address)) {
            counts.insert(address, count - 1);
        }
    }
}

/// The addresses at which the other machines of a home may find this one, the likeliest first. A machine that is on no
/// network has just loopback's.
pub fn lan_addresses() -> Vec<IpAddr> {
    const VIRTUAL: [&str; 8] = ["docker", "br-", "virbr", "vbox", "vmnet", "vEthernet", "lxc", "podman"];
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ranked = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() => {
            let is_virtual = VIRTUAL.iter().any(|prefix| interface.name.starts_with(prefix));
            // The lowest rank wins. Homes favour 192.168.0.0/16, so it beats 10.0.0.0/8, which VPNs favour.
            Some(((is_virtual, ip.is_link_local(), !ip.is_private(), ip.octets()[0] != 192), ip))
        }
        _ => None,
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let addresses: Vec<_> = ranked.into_iter().map(|(_, ip)| ip.into()).collect();
    if addresses.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { addresses }
}
