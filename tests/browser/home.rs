//! A network like a home's.

use crate::namespace::{isolated, shell};

/// Runs `test` on a home network, where a page is plain http and so has none of a secure context's features.
pub fn at_home(test: impl FnOnce()) {
    isolated(|| {
        shell(
            "ip link add name cable up type veth peer name router
             ip link set router up
             ip address add 192.168.1.2/24 dev cable
             ip route add default via 192.168.1.1",
        );
        test();
    });
}
