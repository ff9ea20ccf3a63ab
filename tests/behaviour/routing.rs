//! Many builder steps, with no `recursion_limit`.

use acp_sansio::handlers::HandleRequest;
use acp_sansio::io::Channel;
use acp_sansio::v1::schema::*;
use acp_sansio::v1::{self, AgentRole, ClientHandle};
use acp_sansio::{Request, RpcError, memory};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::peers::{CWD, info};

struct Large;

/// Implements the traits with methods that answer with their own names, as errors.
macro_rules! names_itself {
    ($($name:path { $($method:ident($request:ty, $handle:ty);)* })*) => {$(
        impl $name for Large {$(
            async fn $method(&self, _: $request, _: $handle) -> Result<<$request as Request>::Response, RpcError> {
                Err(RpcError::internal(stringify!($method)))
            }
        )*}
    )*};
}

names_itself! {
    v1::Agent { prompt(PromptRequest, v1::AgentSession); }
    v1::Authenticate { authenticate(AuthenticateRequest, ClientHandle); }
    v1::Logout { logout(LogoutRequest, ClientHandle); }
    v1::AuthStatus { auth_status(AuthStatusRequest, ClientHandle); }
    v1::LoadSession { load_session(LoadSessionRequest, v1::AgentSession); }
    v1::ResumeSession { resume_session(ResumeSessionRequest, v1::AgentSession); }
    v1::ListSessions { list_sessions(ListSessionsRequest, ClientHandle); }
    v1::CloseSession { close_session(CloseSessionRequest, v1::AgentSession); }
    v1::DeleteSession { delete_session(DeleteSessionRequest, v1::AgentSession); }
    v1::SetSessionTitle { set_session_title(SetSessionTitleRequest, v1::AgentSession); }
    v1::SetSessionMode { set_session_mode(SetSessionModeRequest, v1::AgentSession); }
    v1::SetSessionConfigOption {
        set_session_config_option(SetSessionConfigOptionRequest, v1::AgentSession);
    }
}

#[cfg(feature = "unstable")]
mod unstable {
    use acp_sansio::v1::unstable::*;

    use super::*;

    names_itself! {
        ForkSession { fork_session(ForkSessionRequest, v1::AgentSession); }
        ArchiveSession {
            archive_session(ArchiveSessionRequest, v1::AgentSession);
            unarchive_session(UnarchiveSessionRequest, v1::AgentSession);
        }
        GetSessionStatus { session_status(SessionStatusRequest, v1::AgentSession); }
        SessionOptions { session_options(SessionOptionsRequest, ClientHandle); }
        Providers {
            list_providers(ListProvidersRequest, ClientHandle);
            set_provider(SetProviderRequest, ClientHandle);
            disable_provider(DisableProviderRequest, ClientHandle);
        }
        QuotaStatus { quota_status(QuotaStatusRequest, ClientHandle); }
    }
}

#[derive(Serialize, Deserialize)]
struct Numbered<const N: u32> {}

impl<const N: u32> HandleRequest<AgentRole, Numbered<N>> for Large
where
    Numbered<N>: Request<Response = u32>,
{
    async fn handle_request(&self, _: Numbered<N>, peer: ClientHandle) -> Result<u32, RpcError> {
        peer.notify_raw("_working", &json!({})).await?;
        Ok(N)
    }
}

/// The builder is an expression, since `impl Routes` would hide that its futures are `Send`.
macro_rules! extensions {
    ($($number:literal)*) => {
        $(impl Request for Numbered<$number> {
            const METHOD: &'static str = concat!("_test/", $number);
            type Response = u32;
        })*

        fn serve(transport: Channel) -> impl Future<Output = acp_sansio::Result<()>> + Send {
            let agent = v1::agent(info(), Large)
                .authenticate([AuthMethodAgent::new("key", "Key")])
                .logout()
                .auth_status()
                .load_session()
                .resume_session()
                .list_sessions()
                $(.request::<Numbered<$number>>())*
                .close_session()
                .delete_session()
                .set_session_title()
                .set_session_mode()
                .set_session_config_option();
            #[cfg(feature = "unstable")]
            let agent = agent
                .fork_session()
                .archive_session()
                .session_status()
                .session_options()
                .providers()
                .quota_status();
            agent.serve(transport)
        }
    };
}

extensions! {
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29
    30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59
}

async fn ask_each(agent: v1::AgentHandle) -> acp_sansio::Result<()> {
    for number in 0..60 {
        assert_eq!(agent.call_raw(&format!("_test/{number}"), &json!({})).await?, number);
    }
    let session = agent.start_session(CWD).await?;
    let (first, last) =
        (agent.authenticate(AuthenticateRequest::new("key")).await, session.close().await);
    assert!(first.unwrap_err().to_string().contains("authenticate"));
    assert!(last.unwrap_err().to_string().contains("close_session"));
    assert!(session.prompt("go").await.unwrap_err().to_string().contains("prompt"));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn sixty_extensions_beside_every_standard_step_are_spawned_on_tokio() {
    let (near, far) = memory::pair();
    let served = tokio::spawn(serve(far));
    v1::client(info(), ()).run(near, ask_each).await.unwrap();
    served.await.unwrap().unwrap();
}

#[test]
fn sixty_extensions_beside_every_standard_step_are_spawned_on_smol() {
    let (near, far) = memory::pair();
    let served = smol::spawn(serve(far));
    smol::block_on(smol::spawn(v1::client(info(), ()).run(near, ask_each))).unwrap();
    smol::block_on(served).unwrap();
}
