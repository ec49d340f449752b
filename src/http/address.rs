//! Who a request is from, as far as limits are concerned. It is never logged or stored.

use crate::settings::Settings;
use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::request::Parts,
};
use ipnet::IpNet;
use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Once},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl<S: AsRef<Settings> + Send + Sync> FromRequestParts<Arc<S>> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &Arc<S>) -> Result<Self, Infallible> {
        let peer =
            parts.extensions.get::<ConnectInfo<SocketAddr>>().map_or(Ipv4Addr::LOCALHOST.into(), |peer| peer.ip());
        let lines = parts.headers.get_all("x-forwarded-for").into_iter();
        let forwarded: Vec<_> = lines.map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
        Ok(Self::behind(peer, &forwarded.join(","), &S::as_ref(state).trusted_proxies))
    }
}

impl Address {
    /// The rightmost hop that is not one of our proxies: anything left of it may be made up.
    fn behind(peer: IpAddr, forwarded_for: &str, proxies: &[IpNet]) -> Self {
        let trusted = |address: &IpAddr| proxies.iter().any(|proxy| proxy.contains(address));
        let mut client = peer.to_canonical();
        if !forwarded_for.is_empty() && !trusted(&client) {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                tracing::warn!("ignoring X-Forwarded-For; if the site is behind a proxy, name it in --trusted-proxies")
            });
        }
        for hop in forwarded_for.rsplit(',').map(str::trim) {
            match hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())) {
                Ok(address) if trusted(&client) => client = IpAddr::to_canonical(&address),
                _ => break,
            }
        }
        match client {
            // One household or server holds a whole /64.
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Self(address),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        for (peer, forwarded, expected) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("::ffff:10.0.0.1", "198.51.100.7:4711", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1"),
            ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            let found = Address::behind(peer.parse().unwrap(), forwarded, &["10.0.0.0/8".parse().unwrap()]);
            assert_eq!(found, Address(expected.parse().unwrap()), "{peer} {forwarded}");
        }
    }
}
