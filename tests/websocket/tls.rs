//! `wss://`, with a certificate made here.
#![allow(deprecated, reason = "most programs call `builder`, which has to keep working")]

use std::io::ErrorKind;

use acp_sansio::websocket::rustls::crypto::CryptoProvider;
use acp_sansio::websocket::rustls::pki_types::PrivatePkcs8KeyDer;
use acp_sansio::websocket::rustls::{ClientConfig, NamedGroup, RootCertStore, ServerConfig};
use acp_sansio::websocket::{Endpoint, Server};

use crate::rig::*;

/// A server for `localhost`, and a configuration that trusts it.
fn secured() -> (Serving, ClientConfig) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let server = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into())
        .unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    let client = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    (Serving::new(Server::new().tls(server)), client)
}

fn at(serving: &Serving, host: &str) -> Endpoint {
    Endpoint::new(format!("wss://{host}:{}", serving.url.rsplit_once(':').unwrap().1))
}

#[test]
fn every_adapter_streams_over_tls() {
    let (serving, trust) = secured();
    let endpoint = at(&serving, "localhost").tls(trust);
    let large = "ü".repeat(4 << 20);
    assert!(dial_and_ask(endpoint.clone(), &large).unwrap() == large);
    let on_tokio = runtime().block_on(async {
        ask(acp_sansio::tokio::websocket::connect(endpoint.clone()).await?, "count 5000").await
    });
    assert_eq!(on_tokio.unwrap(), counted(5000));
    let on_smol = smol::block_on(async {
        ask(acp_sansio::smol::websocket::connect(endpoint).await?, "count 5000").await
    });
    assert_eq!(on_smol.unwrap(), counted(5000));
    (0..3).for_each(|_| serving.end().unwrap());
}

#[test]
fn a_certificate_that_the_system_does_not_trust_is_refused() {
    let (serving, _) = secured();
    let error = dial_error(at(&serving, "localhost"));
    assert!(error.to_string().contains("certificate"), "{error}");
}

#[test]
fn a_certificate_for_another_name_is_refused() {
    let (serving, trust) = secured();
    let error = dial_error(at(&serving, "127.0.0.1").tls(trust));
    assert!(error.to_string().contains("not valid for name"), "{error}");
}

#[test]
fn neither_side_falls_back_to_plain_text() {
    let (serving, trust) = secured();
    assert!(serving.url.starts_with("wss://"));
    assert_eq!(dial_error(serving.url.replace("wss:", "ws:")).kind(), ErrorKind::InvalidData);
    let plain = Serving::new(Server::new());
    let misspelt = Endpoint::new(&plain.url).tls(trust.clone());
    assert_eq!(dial_error(misspelt).kind(), ErrorKind::InvalidInput);
    assert_eq!(dial_error(at(&plain, "localhost").tls(trust)).kind(), ErrorKind::InvalidData);
}

#[test]
fn the_provider_is_the_default_of_rustls_and_none_is_installed_for_the_user() {
    if !is_alone() {
        return;
    }
    let plain = Serving::new(Server::new());
    assert_eq!(dial_error(at(&plain, "localhost")).kind(), ErrorKind::InvalidData);
    assert!(CryptoProvider::get_default().is_none());
    // This panics if the features name two providers. Only the default has post-quantum keys.
    let groups = ClientConfig::builder().crypto_provider().kx_groups.clone();
    assert_eq!(groups[0].name(), NamedGroup::X25519MLKEM768);
}

#[test]
fn a_provider_that_the_user_has_installed_is_used() {
    if !is_alone() {
        return;
    }
    let default = acp_sansio::websocket::rustls::crypto::aws_lc_rs::default_provider();
    CryptoProvider { cipher_suites: Vec::new(), ..default }.install_default().unwrap();
    let error = dial_error(at(&Serving::new(Server::new()), "localhost"));
    assert!(error.to_string().contains("no usable cipher suites"), "{error}");
}
