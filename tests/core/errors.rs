//! Errors as values.

use std::error::Error as _;
use std::io;

use acp_sansio::Breach;

use crate::pair::*;

#[test]
fn source_leads_to_the_cause() {
    let mut pair = Pair::plain();
    let refused = pair.agent.request(&read_file("s")).unwrap_err();
    assert_eq!(refused.source().unwrap().downcast_ref::<Breach>().unwrap().rule, Rule::GateMethod);

    let call = pair.client.request_raw("_m", &json!({})).unwrap();
    pair.client.hear(failure(call, 7));
    let answered = pair.client.result(call).unwrap_err();
    assert_eq!(answered.source().unwrap().downcast_ref::<RpcError>().unwrap().message, "no");

    let call = pair.client.request_raw("_m", &json!({})).unwrap();
    pair.client.receive_end_with(Closed::Io(io::Error::other("the cable").into()));
    let ended = pair.client.result(call).unwrap_err();
    let closed = ended.source().unwrap();
    assert!(closed.is::<Closed>());
    let root = closed.source().unwrap().downcast_ref::<std::sync::Arc<io::Error>>();
    assert_eq!(root.unwrap().to_string(), "the cable");
}
